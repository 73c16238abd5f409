package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.base.Sizes;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.exercise.OpenExercise;
import org.splitswap.course.exercise.Verdict;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.ui.Home;

@Tag("slow")
class CoachTest {
    @TempDir
    Path folder;

    private WorkbenchDriver driver;
    private Models models;

    @BeforeEach
    void start() {
        driver = new WorkbenchDriver("{pool: {size: 1M}, steps: []}");
        models = Models.of(driver.workbench, new Home(Optional.of(folder), warning -> {
            throw new AssertionError(warning);
        }));
    }

    @AfterEach
    void close() {
        driver.close();
    }

    @Test
    void aFailureOpensItsCaseAtTheEventThatShowsIt() {
        open("forgotten-wait");
        Run run = driver.after(models.coach()::check);
        assertThat(run.trace().get(models.playback().cursor().get()).event()).isInstanceOf(Hazard.class);
        Verdict.Failure longest = verdict().failures().get(2);
        assertThat(driver.after(() -> models.coach().show(longest))
                        .ring()
                        .orElseThrow()
                        .frames())
                .isEqualTo(100);
        assertThat(passed("forgotten-wait")).isFalse();
    }

    @Test
    void anExerciseOnOneFrameStandsWhereItIsDrawnAndNotWhereItsBuffersAreFreed() {
        Run opened = open("points-in-a-frame");
        assertThat(opened.trace().get(models.playback().cursor().get()).event())
                .isInstanceOfSatisfying(
                        TaskEvent.Finish.class,
                        end -> assertThat(end.subject().name()).isEqualTo("render 0"));
        Run changed = driver.after(() -> models.coach().set(Map.of("kernel", "grid")));
        assertThat(changed.trace().get(models.playback().cursor().get()).event())
                .isInstanceOf(TaskEvent.Finish.class);
    }

    @Test
    void aMistakeIsMarkedInTheEditorAndEditingMakesTheVerdictStale() {
        open("overlap");
        models.loop().text().set("void host(void) {\n    int n = 0;\n    n = FRAMES / n;\n}\n");
        driver.after(models.coach()::check);
        assertThat(models.loop().problem().get().orElseThrow().line()).isEqualTo(3);
        assertThat(shown().check().orElseThrow().stale()).isFalse();
        models.loop().text().set("void host(void) {}");
        assertThat(shown().check().orElseThrow().stale()).isTrue();
    }

    @Test
    void theAnswerTheHintsAndThePassOutlastTheSolutionAndARestart() {
        String mine = "// mine\n" + Exercises.bundled("overlap").solution().text();
        open("overlap");
        models.loop().text().set(mine);
        models.coach().hint();
        driver.after(models.coach()::toggleSolution);
        driver.after(models.coach()::check);
        assertThat(verdict().passed()).isTrue();
        assertThat(passed("overlap")).as("the solution earns no tick").isFalse();
        driver.after(models.coach()::toggleSolution);
        driver.after(models.coach()::check);
        restart();
        assertThat(passed("overlap")).isTrue();
        assertThat(open("overlap").loop().orElseThrow().text())
                .isEqualTo(mine)
                .isEqualTo(models.loop().text().get());
        assertThat(shown().hints()).isEqualTo(1);
    }

    @Test
    void aKernelAndSettingsOutlastARestart() {
        String mine = "// mine\n" + Exercises.bundled("guard").starter().text();
        open("guard");
        models.kernel().text().set(mine);
        Run failing = driver.after(models.coach()::check);
        assertThat(failing.trace().get(models.playback().cursor().get()).event())
                .isInstanceOf(WarpEvent.Found.class);
        open("size-a-pool");
        driver.after(() -> models.coach().set(Map.of("pool.size", "440K", "pool.min-block", "4K")));

        restart();
        assertThat(open("guard").scenario().launch().orElseThrow().source().text())
                .isEqualTo(mine);
        assertThat(open("size-a-pool").layout().size()).isEqualTo(440 * Sizes.K);
        driver.after(() -> models.editor().delete(0));
        driver.after(models.coach()::check);
        assertThat(driver.notice().text()).startsWith("Only 'size' and 'min-block' may change");
    }

    @Test
    void aPoolsAnswerIsItsStepsAfterThoseThatWereGiven() {
        open("make-room");
        driver.after(() -> models.editor().replace(11, "free G"));
        driver.after(models.coach()::toggleSolution);
        driver.after(models.coach()::toggleSolution);
        restart();
        assertThat(open("make-room").scenario().steps().subList(11, 13))
                .extracting(Operation::text)
                .containsExactly("free G", "free D");
        driver.after(() -> models.editor().replace(12, "free H"));
        driver.after(models.coach()::check);
        assertThat(shown().isSolved()).isTrue();
        driver.after(() -> models.editor().delete(0));
        driver.after(models.coach()::check);
        assertThat(driver.notice().text()).contains("has been changed");
        assertThat(shown().isSolved()).isFalse();
        assertThat(driver.after(models.coach()::startAgain).scenario().steps())
                .hasSize(14)
                .contains(new Operation.Free("C"));
        assertThat(driver.after(driver.workbench::undo).scenario().steps()).contains(new Operation.Free("H"));
    }

    @Test
    void aLecturersFolderIsListedAndOpeningSomethingElseClosesTheExercise() throws IOException {
        Path own = Files.createDirectory(folder.resolve("week 3"));
        Files.copy(Path.of("lessons/exercises/overlap.md"), own.resolve("first.md"));
        open(own.toString());
        assertThat(models.coach().ownExercises())
                .containsExactly(shown().exercise().listed());
        open(Files.writeString(folder.resolve("mine.c"), "void host(void) {}\n").toString());
        assertThat(models.loop().text().get()).isEqualTo("void host(void) {}\n");
        open(Files.writeString(own.resolve("bad.md"), "# Bad\nTask\n## Starter\n")
                .toString());
        assertThat(driver.notice().text()).contains("bad.md:1");
        assertThat(models.coach().shown().get()).isPresent();
        open("stallings");
        assertThat(models.coach().shown().get()).isEmpty();
        open("half-free");
        open("stallings");
        open("half-free");
        open("2");
        assertThat(models.coach().shown().get()).isEmpty();
        assertThat(open("half-free").scenario().steps())
                .as("other steps on the same pool are no answer")
                .hasSize(3);
    }

    private Run open(String name) {
        return driver.after(() -> models.opener().open(List.of(Path.of(name))));
    }

    private void restart() {
        models.loop().keep();
        close();
        start();
    }

    private OpenExercise shown() {
        return models.coach().shown().get().orElseThrow();
    }

    private Verdict verdict() {
        return shown().check().orElseThrow().verdict();
    }

    private boolean passed(String name) {
        return models.coach().hasPassed(Exercises.bundled(name).listed());
    }
}
