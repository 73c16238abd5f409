package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs host loops against a library that only counts. */
final class Hosts {
    static final Map<String, String> MACROS = Map.of("FRAMES", "3", "SETS", "2", "CHUNKS", "2");
    static final Library LIBRARY = new Library(
            List.of("queue", "buffer", "event"),
            Stream.of(
                            "queue new_queue",
                            "buffer new_input",
                            "buffer new_output",
                            "buffer new_staging",
                            "void release buffer:b",
                            "buffer part buffer:b int:i int:n",
                            "event upload queue:q int:frame buffer:in event:after...",
                            "event compute queue:q int:frame buffer:in buffer:out event:after...",
                            "event readback queue:q int:frame buffer:out buffer:staging event:after...",
                            "event render int:frame buffer:staging event:after...",
                            "event present int:frame buffer:staging event:after...",
                            "void wait event:e",
                            "void finish queue:q",
                            "bool done event:e",
                            "int wait_any event*:events int:n",
                            "void next_tick",
                            "void out int:values...",
                            "int same int:value")
                    .map(Hosts::function)
                    .toList());
    static final HandleNames NAMES = (type, handle) -> type + " " + handle;

    private Hosts() {}

    private static Library.Function function(String line) {
        List<String> words = List.of(line.split(" "));
        List<Library.Parameter> all = words.stream()
                .skip(2)
                .map(word -> word.replace("...", "").split(":"))
                .map(pair -> new Library.Parameter(pair[0], pair[1]))
                .toList();
        int fixed = all.size() - (line.endsWith("...") ? 1 : 0);
        return new Library.Function(
                words.get(1),
                words.get(0),
                all.subList(0, fixed),
                all.stream().skip(fixed).findFirst(),
                "");
    }

    static Machine start(String text) {
        Machine machine =
                Program.compile(new Source("loop.c", text), LIBRARY, MACROS).start("host");
        machine.allow(1_000_000);
        return machine;
    }

    /** Handles count up from 1, same() returns its argument, and wait_any() the last index. */
    static void run(Machine machine, Consumer<LibraryCall> each) {
        int handles = 0;
        for (Optional<LibraryCall> next = machine.run(); next.isPresent(); next = machine.run()) {
            LibraryCall call = next.get();
            each.accept(call);
            machine.answer(
                    switch (call.function().name()) {
                        case "same" -> call.argument(0);
                        case "wait_any" -> call.array(0, call.argument(1)).length - 1;
                        default -> call.function().returns().equals("void") ? 0 : ++handles;
                    });
        }
    }

    /** What the program passes to out(), with blanks between. */
    static String output(String text) {
        List<String> values = new ArrayList<>();
        run(start(text), call -> {
            if (call.function().name().equals("out")) {
                IntStream.range(0, call.count()).forEach(i -> values.add("" + call.argument(i)));
            }
        });
        return String.join(" ", values);
    }

    static String inHost(String body) {
        return "void host(void) {\n" + body + "\n}\n";
    }

    static SourceException fault(String text) {
        SourceException fault = catchThrowableOfType(SourceException.class, () -> output(text));
        assertThat(fault).as("a fault in %s", text).isNotNull();
        return fault;
    }
}
