package org.splitswap.show.figure.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;

/** A real device may run two commands of one stage at once, which no model does; so these runs are made by hand. */
class OverlapTest {
    private static final FrameStage LONG = new FrameStage(Stage.UPLOAD, 0, 0, new Part(0, 2), 0);
    private static final FrameStage SHORT = new FrameStage(Stage.UPLOAD, 0, 0, new Part(1, 2), 1);

    private final Run run = measured();

    @Test
    void startsAndFinishesArePairedBySubjectAndOverlapsTakeAnotherLane() {
        assertThat(run.timeline().lanes().stream()
                        .filter(lane -> lane.name().equals("upload"))
                        .map(lane -> lane.work().spans()))
                .containsExactly(
                        List.of(new Span<Subject>(0, 900, 0, LONG)), List.of(new Span<Subject>(100, 500, 1, SHORT)));
    }

    @Test
    void aRealDevicesEnginesAreNotMadeUp() {
        Viewpoint viewpoint =
                new Viewpoint(run, run.trace().last(), Target.none(), Palette.LIGHT).withRows(Optional.of(Rows.ENGINE));

        assertThat(LaneRows.of(viewpoint).all()).extracting(LaneRows.Row::name).containsExactly("Transfers", "");
        assertThat(LaneRows.of(viewpoint).caveat(run))
                .hasValueSatisfying(words -> assertThat(words).contains("does not say which engine"));
    }

    private static Run measured() {
        Run model = Runs.example("two-sets");
        List<Entry> entries = List.of(
                new Entry(0, 1, new TaskEvent.Start(LONG, "upload", Wait.HOST)),
                new Entry(100, 1, new TaskEvent.Start(SHORT, "upload", Wait.HOST)),
                new Entry(500, 2, new TaskEvent.Finish(SHORT, "upload", 400)),
                new Entry(900, 3, new TaskEvent.Finish(LONG, "upload", 900)));
        return Run.of(
                model.scenario(),
                new DeviceInfo("a card", DeviceInfo.Kind.GPU, 1 << 30, 1 << 30, 128),
                Trace.of(model.trace().stateAt(Trace.START), entries, RunState::apply),
                Optional.empty(),
                Optional.empty(),
                List.of());
    }
}
