package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Keywords;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.paper.Comparison;

@Tag("slow")
class WorkbenchTest {
    private final BlockingQueue<Runnable> windowThread = new LinkedBlockingQueue<>();
    private final Workbench workbench =
            new Workbench(Examples.load("two-sets"), Runs.NO_OPENCL, DeviceChoice.MODEL, windowThread::add);
    private final PoolEditor editor = new PoolEditor(workbench);
    private final Lab lab = new Lab(workbench);

    @BeforeEach
    void start() throws InterruptedException {
        workbench.start(
                () -> new RunSource.ToRun(workbench.scenario()),
                Optional.of(run -> run.cursorAtStep(3)),
                failure -> {});
        settle();
    }

    @AfterEach
    void close() {
        workbench.close();
    }

    @Test
    void changingTheSetsKeepsFixedTimesAndCanBeReverted() throws InterruptedException {
        new ScenarioEdits(workbench).setSets(3);
        assertThat(settle().timeline().stats().orElseThrow().periodNanos()).isEqualTo(5_000_000);

        new ScenarioEdits(workbench).revert();
        assertThat(settle().scenario()).isEqualTo(Examples.load("two-sets"));
        assertThat(workbench.original()).isEmpty();
    }

    @Test
    void anEditInsideAPipelineForksThePoolAlone() throws InterruptedException {
        editor.insert("1M");
        Run fork = settle();

        assertThat(fork.scenario().pipeline()).isEmpty();
        assertThat(fork.scenario().steps())
                .extracting(Operation::text)
                .containsSequence("alloc A-out 3906.25K", "alloc A 1M", "alloc A-counts 968");
        assertThat(fork.trace().stepAt(workbench.playback().cursor().get())).isEqualTo(4);
        assertThat(workbench.original()).contains(Examples.load("two-sets"));
    }

    @Test
    void aFailedOrCancelledRunKeepsTheOneOnScreen() throws InterruptedException {
        Run before = settle();
        workbench.open(progress -> new RunSource.ToRun(Runs.scenario("pipeline: {sets: 0}")), failure -> {});
        assertThat(settle()).isSameAs(before);
        assertThat(notice()).startsWith("test.yaml:1: ");

        new ScenarioEdits(workbench).setSets(4);
        workbench.cancel();
        assertThat(settle()).isSameAs(before);
        assertThat(workbench.scenario()).isEqualTo(before.scenario());
    }

    private String notice() {
        return workbench.notices().current().get().orElseThrow().text();
    }

    private Run settle() throws InterruptedException {
        while (workbench.activity().get().isPresent()) {
            windowThread.take().run();
        }
        return workbench.playback().run().orElseThrow();
    }

    @Test
    void theEditorKeepsCommentsAndTypingAndNeverSavesGeneratedTextOverAFile(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("own.yaml"), "# mine\npool: {size: 1M}\nsteps: []\n");
        ScenarioDraft draft = new ScenarioDraft(workbench, Runnable::run, Runnable::run);
        draft.follow(ScenarioReader.read(file).withSteps(List.of(Operation.alloc("A", 5))));
        assertThat(draft.file()).isEmpty();

        draft.follow(ScenarioReader.read(file));
        draft.text().set(draft.text().get() + "# more");
        draft.follow(Examples.load("stallings"));
        draft.saveAs(draft.file().orElseThrow());
        assertThat(file).content().startsWith("# mine").endsWith("# more");
        assertThat(draft.unsaved().get()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(value = Fault.class, mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void theFixButtonCuresEachFaultAndThePinnedRunStaysBesideIt(Fault fault) throws InterruptedException {
        workbench.open(Examples.load(Keywords.of(fault)));
        Run broken = settle();
        lab.pin();
        lab.applyFix();
        Run fixed = settle();

        assertThat(fixed.timeline().incidents().spans()).isEmpty();
        assertThat(fixed.timeline().stats().orElseThrow().periodNanos()).isEqualTo(7_000_000);
        assertThat(lab.comparison().get().orElseThrow().entrants())
                .extracting(Comparison.Entrant::run)
                .containsExactly(broken, fixed);
    }

    @Test
    void oneClickComparesOneTwoAndThreeSets() throws InterruptedException {
        lab.setStageTime(Stage.COMPUTE, 6_000_000);
        settle();
        lab.compareSets();
        settle();

        assertThat(lab.comparison().get().orElseThrow().entrants())
                .extracting(
                        Comparison.Entrant::name,
                        entrant -> entrant.statistics().get("period"),
                        entrant -> entrant.profile().bottleneck())
                .containsExactly(
                        tuple("sets: 1", "15 ms", "too few sets"),
                        tuple("sets: 2", "7.5 ms", "too few sets"),
                        tuple("sets: 3", "6 ms", "compute"));
    }
}
