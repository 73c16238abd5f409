package org.splitswap.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Times;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.SavedRun;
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

    Marks addTo(SavedRun saved) {
        Marks marks = saved.marks();
        for (String note : notes) {
            List<String> parts = List.of(note.split("=", 2));
            if (parts.size() < 2) {
                throw new BadInputException("write --note as SPAN=TEXT, such as 'upload 3=Waits for its set'");
            }
            marks = marks.withNote(
                    saved.run().timeline().lanes().stream()
                            .flatMap(lane -> lane.work().spans().stream())
                            .filter(span ->
                                    span.what().name().equals(parts.get(0).strip()))
                            .findFirst()
                            .orElseThrow(() -> new BadInputException("no span is named '" + parts.get(0)
                                    + "'; they have names like 'upload 3', or their task's"))
                            .startEvent(),
                    parts.get(1));
        }
        if (measure == null) {
            return marks;
        }
        List<String> ends = List.of(measure.split("[-–]", -1));
        if (ends.size() != 2) {
            throw new BadInputException("write --measure as two times, such as 3ms-8ms");
        }
        return marks.withMeasure(
                Optional.of(Marks.Measure.between(Times.parse(ends.get(0)), Times.parse(ends.get(1)))));
    }
}
