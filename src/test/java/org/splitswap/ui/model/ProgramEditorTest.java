package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.ui.Home;
import org.splitswap.ui.ProgramDrafts;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.code.LineStepper;

class ProgramEditorTest {
    private static final String RING =
            "pipeline: {points: 100, frames: 8, stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}}";
    private static final String RENDER = "drawn[s] = render(f, staging[s], back);";

    @TempDir
    Path folder;

    private WorkbenchDriver user;
    private ProgramEditor loop;
    private String usual;

    @BeforeEach
    void start() {
        start(RING);
    }

    @AfterEach
    void close() {
        user.close();
    }

    @Test
    void anEditRunsBesideTheRunBeforeItAndCanBeUndone() {
        Run before = user.after(() -> {});
        String serial = usual.replace(RENDER, RENDER + " wait(drawn[s]);");
        Run after = run(serial);

        assertThat(after.scenario().program()).contains(new LoopSource.Inline(serial));
        assertThat(after.timeline().stats().orElseThrow().periodNanos()).isEqualTo(14 * Times.MILLISECOND);
        assertThat(user.lab.comparison().get().orElseThrow().runs()).containsExactly(before, after);
        assertThat(loop.edited().get()).isFalse();
        Run again = user.after(loop::run);
        assertThat(user.lab.comparison().get().orElseThrow().runs()).containsExactly(before, again);

        assertThat(user.after(user.workbench::undo)).isEqualTo(before);
        assertThat(loop.text().get()).isEqualTo(usual);
        assertThat(loop.offer().orElseThrow().text()).isEqualTo(serial);
        user.after(user.workbench::redo);
        assertThat(loop.text().get()).isEqualTo(serial);
        assertThat(loop.offer()).isEmpty();

        assertThat(user.after(loop::useSettingsLoop).scenario()).isEqualTo(before.scenario());
    }

    @Test
    void closingTheEditorEndsItsComparisonButNotAPinnedOne() {
        run(usual + "// one\n");
        user.models.display().write(false);
        assertThat(user.lab.comparison().get()).isEmpty();

        Run pinned = user.after(user.lab::pin);
        run(usual + "// two\n");
        Run last = run(usual + "// three\n");
        user.models.display().write(false);
        assertThat(user.lab.comparison().get().orElseThrow().runs()).containsExactly(pinned, last);
    }

    @ParameterizedTest
    @EnumSource(value = Fault.class, mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void anEditedFaultKeepsWhatTheFaultBrought(Fault fault) {
        Run faulty = user.open("pipeline: {points: 1000, frames: 12, fault: %s}".formatted(Keywords.of(fault)));
        Run edited = run(loop.text().get() + "// the same\n");

        assertThat(edited.scenario().fault()).isEqualTo(Fault.NONE);
        assertThat(spans(edited)).isNotEmpty().isEqualTo(spans(faulty));
        assertThat(user.notice().text()).contains("takes the place of the fault");
    }

    @Test
    void aMistakeIsFoundAtItsPlaceAndNothingRuns() {
        Run before = user.after(() -> {});
        Run after = run(usual.replace("upload(uploads", "upload(uplods"));

        SourceException mistake = (SourceException) loop.problem().get().orElseThrow();
        assertThat(loop.text().get().lines().toList().get(mistake.line() - 1).substring(mistake.column() - 1))
                .startsWith("uplods");
        assertThat(after).isEqualTo(before);

        loop.text().set(usual);
        assertThat(loop.problem().get()).isEmpty();
    }

    @Test
    void aMistakeAtRunTimeStaysAtItsLine() {
        run(usual.replace("f % SETS", "f"));
        loop.check();

        assertThat(loop.text()
                        .get()
                        .lines()
                        .toList()
                        .get(loop.problem().get().orElseThrow().line() - 1))
                .contains("wait(drawn[s])");
        assertThat(user.workbench.notices().current().get()).isEmpty();
        assertThat(loop.edited().get()).isTrue();
    }

    @Test
    void aLoopThatHasRunIsKeptWhenItsTypingIsUndone() {
        run(usual + "// mine\n");
        loop.text().set(usual);
        user.after(user.workbench::undo);
        assertThat(loop.offer().orElseThrow().text()).isEqualTo(usual + "// mine\n");
    }

    @Test
    void typingSurvivesACrashWhetherOrNotItCompiles() {
        for (String typed : List.of(usual + "wait(", usual + "wait(0", " ")) {
            loop.text().set(typed);
            loop.check();
        }
        user.close();
        start(RING);

        assertThat(loop.text().get()).isEqualTo(usual);
        assertThat(loop.drafts()).extracting(ProgramDrafts.Draft::text).containsExactly(usual + "wait(0");
        loop.decline(loop.offer().orElseThrow());
        assertThat(loop.offer()).isEmpty();
        assertThat(loop.drafts()).hasSize(1);
    }

    @Test
    void nothingThatReplacesTypingLosesIt() throws IOException {
        loop.text().set("// first");
        user.after(() -> user.models.opener().open(List.of(Path.of("two-sets"))));
        assertThat(loop.offer().orElseThrow().text()).isEqualTo("// first");

        loop.text().set("// second");
        loop.open(Files.writeString(folder.resolve("own.c"), "\ufeff// from\r\n// a file\r\n"));
        assertThat(loop.text().get()).isEqualTo("// from\n// a file\n");

        loop.text().set("// third");
        loop.saveAs(folder.resolve("saved.c"));
        user.open("pool: {size: 1M}\nsteps: [alloc A 1K]");
        assertThat(folder.resolve("saved.c")).hasContent("// third");
        assertThat(loop.drafts())
                .extracting(ProgramDrafts.Draft::text)
                .containsExactly("// third", "// second", "// first");
        assertThat(user.models.display().writing().get()).isFalse();
        assertThat(loop.edit()).isFalse();
    }

    @Test
    void typingOutlastsAChangeOfSettingsAndUndoingItLeavesNoDraft() {
        loop.text().set(usual + "// mine");
        user.after(() -> user.edits.setSets(3));
        assertThat(loop.text().get()).isEqualTo(usual + "// mine");

        loop.text().set(usual);
        loop.check();
        assertThat(loop.drafts()).isEmpty();
    }

    @Test
    void anAssignedTextStaysWhateverRunsAndComesBackUnderItsKey() {
        loop.assign("exercise:one", "One", "// starter");
        loop.text().set("// attempt");
        user.after(() -> user.lab.setChunks(2));
        assertThat(loop.text().get()).isEqualTo("// attempt");

        loop.assign("exercise:two", "Two", "// another starter");
        assertThat(loop.text().get()).isEqualTo("// another starter");
        loop.assign("exercise:one", "One", "// starter");
        assertThat(loop.text().get()).isEqualTo("// attempt");
        loop.unassign();
        assertThat(loop.text().get()).contains("CHUNKS");
    }

    @Test
    void breakpointsStopPlayAndAreReachedInBothDirections() {
        LineStepper stepper = new LineStepper(user.models, ProgramKind.HOST_LOOP);
        Playback playback = user.workbench.playback();
        Trace<RunState> trace = user.after(() -> user.edits.setSets(3)).trace();
        int line = 1
                + (int) usual.lines().takeWhile(text -> !text.contains(RENDER)).count();
        stepper.toggle(usual, line);
        playback.first();
        stepper.forwards();
        int first = playback.cursor().get();
        stepper.forwards();
        int second = playback.cursor().get();
        stepper.backwards();

        assertThat(playback.cursor().get()).isEqualTo(first);
        assertThat(trace.get(second).event())
                .isInstanceOfSatisfying(
                        TaskEvent.Submit.class,
                        submit -> assertThat(submit.subject().name()).isEqualTo("render 1"));
        stepper.backwards();
        assertThat(user.notice().text()).startsWith("No line with a breakpoint runs before");

        playback.setSpeed(4096);
        playback.togglePlay();
        playback.tick(1);
        assertThat(playback.cursor().get()).isEqualTo(second);
        assertThat(playback.playing().get()).isFalse();

        loop.text().set("// moved down\n" + usual);
        assertThat(stepper.breakpoints().get().lines()).containsExactly(line + 1);
        assertThat(stepper.linesOfRun()).containsExactly(line);
    }

    @Test
    void theLabSaysWhatAProgramIgnores() {
        user.after(() -> user.lab.setProgram(Optional.of(new LoopSource.Bundled("serial"))));
        user.after(user.lab::compareSets);
        assertThat(user.notice().text()).contains("never uses SETS");
        assertThat(user.lab.comparison().get()).isEmpty();

        user.after(() -> user.lab.setRefresh(Optional.of(60.0)));
        assertThat(user.notice().text()).contains("never calls present");
        user.after(() -> user.lab.setInterval(OptionalLong.of(Times.MILLISECOND)));
        assertThat(user.notice().text()).contains("never calls next_tick");
    }

    @Test
    void fixingOneStageLeavesASingleUploadItsTime() {
        Run once = user.open("pipeline: {points: 100, upload: once}");
        Run fixed = user.after(() -> user.lab.setStageTime(Stage.RENDER, Times.MILLISECOND));

        assertThat(fixed.ring().orElseThrow().stageTimes().orElseThrow().nanos(Stage.UPLOAD))
                .isPositive()
                .isEqualTo(once.timeline()
                        .lane("upload")
                        .orElseThrow()
                        .work()
                        .spans()
                        .get(0)
                        .nanos());
    }

    private void start(String yaml) {
        user = new WorkbenchDriver(yaml, Runs.NO_OPENCL, new Home(Optional.of(folder), warning -> {}));
        loop = user.models.loop();
        usual = loop.text().get();
    }

    private Run run(String text) {
        loop.text().set(text);
        return user.after(() -> {
            loop.run();
            user.waitUntil(() -> user.workbench.activity().get().isPresent()
                    || loop.problem().get().isPresent());
        });
    }

    private static List<String> spans(Run run) {
        return run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream())
                .map(span -> span.what().name() + " " + span.startNanos() + " " + span.endNanos())
                .toList();
    }
}
