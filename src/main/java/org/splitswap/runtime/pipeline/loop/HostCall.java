package org.splitswap.runtime.pipeline.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.runtime.lang.Library;
import org.splitswap.runtime.lang.LibraryCall;

/** All that a host loop can reach. Each is declared as in C, where {@code event ...after} is any number of events. */
public enum HostCall {
    NEW_QUEUE("queue new_queue()", "A queue, or stream: it runs its commands in order. Different queues run at once."),
    NEW_INPUT("buffer new_input()", "A buffer on the device for a frame's points, from the pool."),
    NEW_OUTPUT("buffer new_output()", "A buffer on the device for a frame's labels, from the pool."),
    NEW_STAGING("buffer new_staging()", "A buffer on the host, which a readback fills and a render reads."),
    RELEASE("void release(buffer b, event ...after)", "Gives a buffer back: now, or once the events are complete."),
    PART(
            "buffer part(buffer b, int i, int n)",
            "Part i, from 0, of n equal parts of a buffer and of the frame's points."),
    UPLOAD(
            "event upload(queue q, int frame, buffer input, event ...after)",
            "Queues a copy of the points to the device, and returns at once."),
    COMPUTE(
            "event compute(queue q, int frame, buffer input, buffer output, event ...after)",
            "Queues the kernel that labels the points, and returns at once."),
    READBACK(
            "event readback(queue q, int frame, buffer output, buffer staging, event ...after)",
            "Queues a copy of the labels to the host, and returns at once."),
    RENDER(
            "event render(int frame, buffer staging, event ...after)",
            "Has another host thread draw the frame, and returns at once. Renders run in order."),
    PRESENT(
            "event present(int frame, buffer staging, event ...after)",
            "Hands a drawn frame to the display. The event completes when the screen lets go of it."),
    WAIT("void wait(event e)", "Blocks the host until an event is complete. The event 0 always is."),
    FINISH("void finish(queue q)", "Blocks the host until a queue has run all its commands."),
    DONE("bool done(event e)", "Whether an event is complete, without blocking."),
    WAIT_ANY(
            "int wait_any(event* events, int n)",
            "Blocks the host until one of n events is complete, and returns its index."),
    NEXT_TICK(
            "void next_tick()",
            "Blocks the host until the scenario's next interval. A tick that it has missed counts."),
    SKIP("void skip(int frame, event busy)", "Marks a frame as left out, because an event is not complete."),
    REQUEST_MAP(
            "bool request_map(int frame, buffer staging)",
            "Asks for a staging without waiting. While an earlier frame has it, this is false and the frame is dropped."),
    OUT_OF_SETS(
            "bool out_of_sets(int frame)",
            "Whether the most sets that a run can have are all taken. If so, the frame is skipped."),
    SHARED_OUTPUT("buffer shared_output()", "One output that belongs to no set, in place of all others."),
    DRIVER_INPUT("buffer driver_input()", "An input straight from the driver, which is far slower than the pool."),
    DRIVER_OUTPUT("buffer driver_output()", "An output straight from the driver, which is far slower than the pool."),
    PICK(
            "void pick(int frame, int pan_of, event drawn)",
            "A click near a border as a frame's render starts, tested with the pan of frame pan_of.");

    public static final String QUEUE = "queue";
    public static final String BUFFER = "buffer";
    public static final String EVENT = "event";

    static final Library LIBRARY = new Library(
            List.of(QUEUE, BUFFER, EVENT),
            Stream.of(values()).map(HostCall::function).toList());

    private static final Map<String, HostCall> BY_NAME =
            Stream.of(values()).collect(Collectors.toMap(HostCall::word, call -> call));

    private final String declaration;
    private final String help;

    HostCall(String declaration, String help) {
        this.declaration = declaration;
        this.help = help;
    }

    public static HostCall of(LibraryCall call) {
        return requireNonNull(BY_NAME.get(call.function().name()));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    private Library.Function function() {
        String[] words = declaration.split("[ (),]+", -1);
        List<Library.Parameter> parameters = new ArrayList<>();
        Optional<Library.Parameter> rest = Optional.empty();
        for (int i = 2; i + 1 < words.length; i += 2) {
            if (words[i + 1].startsWith("...")) {
                rest = Optional.of(new Library.Parameter(words[i], words[i + 1].substring("...".length())));
            } else {
                parameters.add(new Library.Parameter(words[i], words[i + 1]));
            }
        }
        return new Library.Function(words[1], words[0], List.copyOf(parameters), rest, help);
    }
}
