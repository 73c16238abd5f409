package org.splitswap.show.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Resources;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.figure.Viewpoint;

/** The methods that make the pool's decisions, cut from the source that runs, and the line behind each event. */
public final class AllocatorListing {
    /** The build copies these files into the jar. */
    private static final String FOLDER = "/sources/";

    /** How a member of a class is indented. */
    private static final String MEMBER = "    ";

    /** A method that is shown, and its class from {@code runtime/memory} on. */
    private record Method(String type, String name) {
        String file() {
            return type + ".java";
        }
    }

    private static final Method REFUSE = new Method("Allocator", "refuse");
    private static final Method RESIZE = new Method("Allocator", "resize");
    private static final Method ANNOUNCE = new Method("Defragmenter", "announce");
    private static final Method CARRY_OUT = new Method("buddy/BuddyMoves", "carryOut");

    private final List<String> lines = new ArrayList<>();
    private final Map<Method, Integer> starts = new HashMap<>();

    public AllocatorListing(AllocatorKind allocator) {
        String file = "";
        for (Method method : methodsOf(allocator)) {
            if (!method.file().equals(file)) {
                file = method.file();
                lines.add("// From SplitSwap's own " + file);
            }
            starts.put(method, lines.size());
            lines.addAll(cut(method));
            lines.add("");
        }
    }

    /** An event's line is the first in these that makes one of its class. */
    private static List<Method> methodsOf(AllocatorKind allocator) {
        return switch (allocator) {
            case BUDDY ->
                methods(
                        in("buddy/BuddyPool", "place", "giveBack", "testBuddy", "resizeInPlace"),
                        REFUSE,
                        RESIZE,
                        ANNOUNCE,
                        CARRY_OUT);

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT ->
                methods(
                        in("fit/FitPool", "place", "search", "giveBack", "coalesce", "resizeInPlace", "slide"),
                        REFUSE,
                        RESIZE,
                        ANNOUNCE);

            case ARENA -> methods(in("arena/ArenaPool", "place", "giveBack", "resizeInPlace"), REFUSE, RESIZE);

            case SLAB ->
                methods(
                        Stream.concat(
                                in(
                                        "slab/SlabPool",
                                        "place",
                                        "takeObject",
                                        "takePages",
                                        "giveBack",
                                        "reap",
                                        "resizeInPlace",
                                        "emptyCache"),
                                in("buddy/BuddyPool", "place", "giveBack", "testBuddy")),
                        REFUSE,
                        RESIZE);

            case TLSF ->
                methods(
                        in("tlsf/TlsfPool", "place", "giveBack", "mergeAndFile", "resizeInPlace"),
                        new Method("tlsf/SegregatedLists", "firstFrom"),
                        REFUSE,
                        RESIZE);

            case PYTORCH ->
                methods(
                        in(
                                "caching/CachingAllocator",
                                "place",
                                "frontOf",
                                "take",
                                "giveBack",
                                "releaseIdleSegments",
                                "reserve",
                                "releaseToCard",
                                "resizeInPlace"),
                        REFUSE,
                        RESIZE);
        };
    }

    private static Stream<Method> in(String type, String... names) {
        return Stream.of(names).map(name -> new Method(type, name));
    }

    private static List<Method> methods(Stream<Method> own, Method... further) {
        return Stream.concat(own, Stream.of(further)).toList();
    }

    public String text() {
        return String.join("\n", lines);
    }

    /**
     * The line that logs an event, counting from 1. Freeing a name whose request failed never reaches the pool, and so has
     * none.
     */
    public OptionalInt lineOf(Trace<?> trace, int index) {
        Event event = trace.get(index).event();
        if (event instanceof TaskEvent work && work.subject() instanceof BlockCopy block) {
            return block.copy().defragmenting()
                    ? find(starts.getOrDefault(ANNOUNCE, 0), "return plan")
                    : find(starts.getOrDefault(RESIZE, 0), "copier.copy(");
        }
        if (!(event instanceof PoolEvent) || event instanceof PoolEvent.NothingToFree) {
            return OptionalInt.empty();
        }
        String type = event.getClass().getSimpleName() + "(";
        return find(isOfAMove(trace, index) ? starts.getOrDefault(CARRY_OUT, 0) : 0, "Event." + type, "new " + type);
    }

    /** The lines of a picture's event, or of all the events of its step. The last event's comes last. */
    public List<Integer> linesOf(Viewpoint viewpoint) {
        Trace<?> trace = viewpoint.run().trace();
        int first = viewpoint.showsWholeStep() ? trace.endOfStep(viewpoint.step() - 1) + 1 : viewpoint.cursor();
        return IntStream.rangeClosed(Math.max(0, first), viewpoint.cursor())
                .flatMap(index -> lineOf(trace, index).stream())
                .boxed()
                .toList();
    }

    /** A move splits and merges too. Its merges are those that no buddy test comes before. */
    private static boolean isOfAMove(Trace<?> trace, int index) {
        Event event = trace.get(index).event();
        return event instanceof BuddyEvent.Split split
                ? split.reason() == BuddyEvent.SplitReason.MAKING_ROOM
                : event instanceof BuddyEvent.Merge
                        && index > 0
                        && !(trace.get(index - 1).event() instanceof BuddyEvent.BuddyTest);
    }

    private OptionalInt find(int from, String... codes) {
        return IntStream.range(from, lines.size())
                .filter(line -> Stream.of(codes).anyMatch(lines.get(line)::contains))
                .map(line -> line + 1)
                .findFirst();
    }

    /** From the comment above a method to its closing brace. */
    private static List<String> cut(Method method) {
        List<String> source = Resources.text(FOLDER + method.file()).lines().toList();
        int head = IntStream.range(0, source.size())
                .filter(line -> source.get(line).matches(MEMBER + "\\w[^=(]* " + method.name() + "\\(.*"))
                .findFirst()
                .orElseThrow();
        int end = head + source.subList(head, source.size()).indexOf(MEMBER + "}");
        while (!source.get(head - 1).isBlank()) {
            head--;
        }
        return source.subList(head, end + 1).stream()
                .map(line -> line.replaceFirst("^" + MEMBER, ""))
                .toList();
    }
}
