package org.splitswap.show.figure.timeline;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Track;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;

/** The rows of the timeline in which work is drawn, in one arrangement. */
public record LaneRows(Rows by, List<LaneRows.Row> all) {
    /** A row's first frame shows what it is for: three stages in up to 64 parts each. */
    private static final int TELLING_SPANS = 192;

    /**
     * One row.
     *
     * @param name empty for a further row that takes the overlapping spans of the one above
     * @param stage present if all its spans are of this stage
     */
    public record Row(String name, Optional<Stage> stage, Track<Subject> work, Track<TaskEvent.Stall> idle) {}

    /** Those that the viewer has chosen, or else those that suit the run. Only a pipeline has a choice. */
    public static LaneRows of(Viewpoint viewpoint) {
        Run run = viewpoint.run();
        RunIndex index = RunIndex.of(run);
        return index.lanes(
                run, run.ring().isEmpty() ? Rows.STAGE : viewpoint.rows().orElseGet(() -> index.usualRows(run)));
    }

    /** Where the rows are not the stages, a span's colour says which stage it is. Otherwise it has its set's, as a render always has. */
    public Colour colourOf(FrameStage command, Palette palette) {
        return by != Rows.STAGE && command.stage() != Stage.RENDER
                ? colourOf(command.stage(), palette)
                : palette.series(command.set());
    }

    /** Colours that the first four sets do not have, and that are far from the alert's. */
    public static Colour colourOf(Stage stage, Palette palette) {
        return palette.series(stage == Stage.UPLOAD ? 4 : stage == Stage.COMPUTE ? 6 : 7);
    }

    /** Whether a row has spans of several stages, whose labels may then give just the stage's initial. */
    boolean mixesStages() {
        return by != Rows.STAGE && all.stream().anyMatch(row -> row.stage().isEmpty());
    }

    /** What a viewer must know, so as not to take these rows for more than was measured. */
    public Optional<String> caveat(Run run) {
        return by == Rows.ENGINE && run.device().isMeasured()
                ? Optional.of("A real device does not say which engine ran what; commands that overlap get a row each.")
                : Optional.empty();
    }

    /** The row that has the work, or the idle stretch, which an event opened at this time. */
    OptionalInt openedBy(int event, long timeNanos) {
        return IntStream.range(0, all.size())
                .filter(row -> Stream.of(all.get(row).work(), all.get(row).idle())
                        .flatMap(track -> track.visible(timeNanos, timeNanos, 0).stream())
                        .anyMatch(span -> span.startEvent() == event))
                .findFirst();
    }

    /** The row that a command has, or would have if it ran: the first with a command of its queue or, in other rows, of its stage. */
    int rowFor(FrameStage command) {
        return IntStream.range(0, all.size())
                .filter(row -> all.get(row).work().spans().stream()
                        .limit(TELLING_SPANS)
                        .anyMatch(span -> span.what() instanceof FrameStage other
                                && (by == Rows.QUEUE
                                        ? other.queue() == command.queue()
                                        : other.stage() == command.stage())))
                .findFirst()
                .orElse(all.size() - 1);
    }
}
