package org.splitswap.show.code;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.splitswap.base.Resources;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.figure.Viewpoint;

/** The methods that make the pool's decisions, cut from the source that runs, and the line behind each event. */
public final class AllocatorListing {
    /** The build copies these files into the jar. */
    private static final String FOLDER = "/sources/";

    /** How a member of a class is indented. */
    private static final String MEMBER = "    ";

    /** A method that is shown. */
    private enum Method {
        PLACE("buddy/BuddyPool", "place"),
        GIVE_BACK("buddy/BuddyPool", "giveBack"),
        TEST_BUDDY("buddy/BuddyPool", "testBuddy"),
        RESIZE_IN_PLACE("buddy/BuddyPool", "resizeInPlace"),
        REFUSE("Allocator", "refuse"),
        RESIZE("Allocator", "resize"),
        ANNOUNCE("Defragmenter", "announce"),
        CARRY_OUT("buddy/BuddyMoves", "carryOut");

        private final String file;
        private final String javaName;

        Method(String type, String javaName) {
            file = type + ".java";
            this.javaName = javaName;
        }
    }

    private final List<String> lines = new ArrayList<>();
    private final Map<Method, Integer> starts = new EnumMap<>(Method.class);

    public AllocatorListing() {
        String file = "";
        for (Method method : Method.values()) {
            if (!method.file.equals(file)) {
                file = method.file;
                lines.add("// From SplitSwap's own " + file);
            }
            starts.put(method, lines.size());
            lines.addAll(cut(method));
            lines.add("");
        }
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
                    ? find(Method.ANNOUNCE, "return plan")
                    : find(Method.RESIZE, "copier.copy(");
        }
        if (!(event instanceof PoolEvent) || event instanceof PoolEvent.NothingToFree) {
            return OptionalInt.empty();
        }
        return find(
                isOfAMove(trace, index) ? Method.CARRY_OUT : Method.PLACE,
                "Event." + event.getClass().getSimpleName() + "(");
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

    private OptionalInt find(Method from, String code) {
        return IntStream.range(requireNonNull(starts.get(from)), lines.size())
                .filter(line -> lines.get(line).contains(code))
                .map(line -> line + 1)
                .findFirst();
    }

    /** From the comment above a method to its closing brace. */
    private static List<String> cut(Method method) {
        List<String> source = Resources.text(FOLDER + method.file).lines().toList();
        int head = IntStream.range(0, source.size())
                .filter(line -> source.get(line).matches(MEMBER + "\\w[\\w ]* " + method.javaName + "\\(.*"))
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
