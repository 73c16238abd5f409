package org.splitswap.show.narrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.SmallLoops;
import org.splitswap.run.result.Run;
import org.splitswap.run.store.RunFiles;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.paper.Comparison;

class ComparisonsTest {
    private static final String SERIAL =
            "upload(q, f, in); compute(q, f, in, out); wait(render(f, st, readback(q, f, out, st)));";

    @Test
    void aComparisonLeadsWithTotalTimeAndSpeedUp() {
        Comparison comparison = Comparison.of(
                List.of(Runs.example("chunk-by-chunk-one-engine"), Runs.example("stage-by-stage-one-engine")),
                "",
                Palette.LIGHT);
        assertThat(comparison.entrants().get(1).statistics().entrySet())
                .startsWith(Map.entry("total time", "8 ms"), Map.entry("speed-up", "1.5×"));
        assertThat(comparison.title()).isEqualTo("program: chunk-by-chunk against program: stage-by-stage");
    }

    @Test
    void anEditedProgramGoesByTheLinesThatChanged() {
        Run before = SmallLoops.run(SERIAL, "frames: 2");
        Run after = SmallLoops.run(SERIAL.replace("upload(q", "upload(k"), "frames: 2");
        assertThat(Stream.of(before, after).map(run -> Comparisons.name(run, List.of(before, after))))
                .containsExactly("program: its own", "program: line 6 edited");
    }

    @Test
    void loopsThatStandInScenariosGoByTheirTitles() {
        List<Run> runs = Stream.of("One", "Two")
                .map(title -> Runs.modelled(
                        "{title: %s, pipeline: {points: 9, kernel: grid, program: 'void host(void) { queue %s = new_queue(); }'}}"
                                .formatted(title, title)))
                .toList();
        assertThat(runs.stream().map(run -> Comparisons.name(run, runs))).containsExactly("One", "Two");
    }

    @Test
    void runsOfDifferentLengthsAreComparedPerFrame() {
        List<Run> runs = List.of(SmallLoops.with("sets: 1, frames: 4"), SmallLoops.with("sets: 1, frames: 8"));
        assertThat(SpeedUp.of(runs.get(0), runs.get(1)).words()).isEqualTo("1× (per frame)");
        assertThat(Comparisons.caveats(runs)).contains("4 and 8 frames");
    }

    @Test
    void leavingOutAStageOrStoppingEarlyIsNoPlainSpeedUp() {
        Run serial = SmallLoops.run(SERIAL, "frames: 2");
        assertThat(SpeedUp.of(serial, SmallLoops.run("upload(q, f, in);", "frames: 2"))
                        .words())
                .endsWith("× (other work)");
        assertThat(SpeedUp.of(serial, Runs.example("deadlock")).factor()).isEmpty();
    }

    @Test
    void aModelIsNeverSaidToBeQuickerThanADevice() {
        Run measured = RunFiles.read(Path.of("lessons/recordings/gpu-two-sets.splitswap"), Progress.NONE)
                .run();
        assertThat(SpeedUp.of(measured, Runs.example("two-sets")).words()).isEqualTo("none: model against device");
    }
}
