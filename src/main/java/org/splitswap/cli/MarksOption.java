package org.splitswap.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.show.figure.draw.Range;
import picocli.CommandLine.Option;

/** {@code --note} and {@code --measure}: marks to add to those that a saved run has. */
final class MarksOption {
    @Option(
            names = "--note",
            paramLabel = "SPAN=TEXT",
            description = "A note on a span, such as 'upload 3=Waits for its set'. May be repeated.")
    private List<String> notes = new ArrayList<>();

    @Option(names = "--measure", paramLabel = "T-T", description = "Measure between two times, such as 3ms-8ms.")
    private @Nullable String measure;

    boolean isGiven() {
        return measure != null || !notes.isEmpty();
    }

    /** Each new mark must lie in the run, and in the times that are shown of it. */
    Marks addTo(SavedRun saved, Optional<Range> shown, Consumer<String> remarks) {
        Marks marks = saved.marks();
        for (String note : notes) {
            List<String> parts = List.of(note.split("=", 2));
            if (parts.size() < 2) {
                throw new BadInputException("write --note as SPAN=TEXT, such as 'upload 3=Waits for its set'");
            }
            marks = marks.withNote(
                    span(parts.get(0), saved.run().timeline(), shown).startEvent(), parts.get(1));
        }
        return measure == null
                ? marks
                : marks.withMeasure(Optional.of(tape(measure, saved.run().timeline(), shown, remarks)));
    }

    private static Span<Subject> span(String name, Timeline timeline, Optional<Range> shown) {
        List<Span<Subject>> named = timeline.lanes().stream()
                .flatMap(lane -> lane.work().spans().stream())
                .filter(span -> span.what().name().equals(name.strip()))
                .toList();
        if (named.isEmpty()) {
            throw new BadInputException(
                    "no span is named '" + name + "'; they have names like 'upload 3', or their task's");
        }
        return named.stream()
                .filter(span -> shown.isEmpty()
                        || (span.endNanos() >= shown.get().from()
                                && span.startNanos() <= shown.get().to()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "'%s' runs from %s to %s, outside --from and --to, so its note would not show"
                                .formatted(
                                        name.strip(),
                                        Times.format(named.get(0).startNanos()),
                                        Times.format(named.get(0).endNanos()))));
    }

    private static Marks.Measure tape(
            String typed, Timeline timeline, Optional<Range> shown, Consumer<String> remarks) {
        List<String> ends = List.of(typed.split("[-–]", -1));
        if (ends.size() != 2) {
            throw new BadInputException("write --measure as two times, such as 3ms-8ms");
        }
        Marks.Measure tape =
                Marks.Measure.between(Times.parse(ends.get(0), remarks), Times.parse(ends.get(1), remarks));
        long endNanos = timeline.endNanos();
        if (timeline.isEmpty()) {
            throw new BadInputException("nothing in this run takes time, so --measure has nothing to measure");
        }
        if (tape.toNanos() > endNanos) {
            // Every digit, so that a rounded end is not refused with itself as the limit.
            throw new BadInputException("--measure %s goes past the run's end at %s"
                    .formatted(typed, Times.exact(endNanos, Times.unitFor(endNanos))));
        }
        if (shown.isPresent()
                && !(shown.get().contains(tape.fromNanos()) && shown.get().contains(tape.toNanos()))) {
            throw new BadInputException(
                    "--measure %s must lie between --from and --to, or its arrows would be cut short".formatted(typed));
        }
        return tape;
    }
}
