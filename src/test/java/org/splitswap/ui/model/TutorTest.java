package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.course.StudentProgress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.store.RunFiles;
import org.splitswap.show.narrate.EventType;
import org.splitswap.ui.Home;

@Tag("slow")
class TutorTest {
    @TempDir
    Path folder;

    private final BlockingQueue<Runnable> windowThread = new LinkedBlockingQueue<>();
    private final Workbench workbench =
            new Workbench(Examples.load("neighbours"), Runs.NO_OPENCL, DeviceChoice.AUTO, windowThread::add);
    private final Playback playback = workbench.playback();
    private final Models models = Models.of(workbench, new Home(Optional.empty(), warning -> {}));
    private final Tutor tutor = models.tutor();

    @AfterEach
    void close() {
        workbench.close();
    }

    @Test
    void aQuestionHidesTheFutureAndSteppingPastItIsASkip() throws InterruptedException {
        openReleased("02-splitting");
        tutor.next();
        assertThat(settle().openQuestion()).isPresent();
        assertThat(playback.hidesFuture()).isTrue();
        playback.nextStep();
        assertThat(settle().outcome().orElseThrow().result()).isEqualTo(StudentProgress.Result.SKIPPED);
        assertThat(playback.hidesFuture()).as("later pages ask about this run").isTrue();
    }

    @Test
    void aRunKeepsItsFutureUntilTheLastQuestionAboutItUnlessTheStudentLooks() throws InterruptedException {
        openReleased("07-one-set");
        List<Boolean> hidden = new ArrayList<>();
        for (; !settle().finished(); tutor.next()) {
            hidden.add(playback.hidesFuture());
        }
        // A page, a question and its answer; a page, a question and its answer; and something to try.
        assertThat(hidden).containsExactly(true, true, true, true, true, false, false);

        openReleased("08-two-sets");
        tutor.next();
        settle();
        playback.toggleFuture();
        assertThat(settle().outcome().orElseThrow().result()).isEqualTo(StudentProgress.Result.SKIPPED);
        assertThat(playback.hidesFuture()).isFalse();
        tutor.next();
        settle();
        assertThat(playback.hidesFuture()).isTrue();
    }

    @Test
    void unsavedNotesThatAnotherRunReplacesAreOneClickAway() throws InterruptedException {
        noteTheFirstSpanAndAddASet();
        assertThat(workbench.notices().current().get().flatMap(Notice::offer)).isEmpty();

        open("stallings");
        workbench
                .notices()
                .current()
                .get()
                .flatMap(Notice::offer)
                .orElseThrow()
                .action()
                .run();
        assertThat(playback.viewpoint().get().orElseThrow().notes().values()).containsExactly("first");
        assertThat(workbench.scenario().pipeline().orElseThrow().ring().sets()).isEqualTo(3);
        assertThat(playback.hasUnsavedNotes()).isTrue();

        RunFiles.write(playback.snapshot().orElseThrow(), folder.resolve("noted.splitswap"));
        open(folder.resolve("noted.splitswap").toString());
        open("stallings");
        assertThat(workbench.notices().current().get().flatMap(Notice::offer)).isEmpty();
    }

    @Test
    void onlyTheFirstAnswerCountsButAllAreHandedIn() throws InterruptedException {
        for (String answer : List.of("100K", "128K")) {
            openReleased("02-splitting");
            while (settle().openQuestion().isEmpty()) {
                tutor.next();
            }
            tutor.answer(answer);
            assertThat(settle().score()).isEqualTo("0 of 1 right");
            tutor.close();
        }
        assertThat(tutor.studentProgress().table().skip(1).map(row -> row.subList(4, 7)))
                .containsExactly(List.of("100K", "128K", "wrong"), List.of("128K", "128K", "right"));
    }

    @Test
    void tryingSomethingStaysOnTheModelAndTheLessonsRunIsOneClickAway() throws InterruptedException {
        openReleased("08-two-sets");
        new ScenarioEdits(workbench).setSets(3);
        assertThat(settle().away()).isTrue();
        assertThat(workbench.device()).isEqualTo(DeviceChoice.MODEL);
        tutor.backToTheRun();
        assertThat(settle().away()).isFalse();
        assertThat(playback.run().orElseThrow().ring().orElseThrow().sets()).isEqualTo(2);
    }

    @Test
    void anyRunCanAskAndPracticeGoesOn() throws InterruptedException {
        workbench.open(Examples.load("neighbours"));
        drain();
        tutor.predict();
        assertThat(settle().openQuestion().orElseThrow().prompt()).startsWith("B needs a 256K block");
        tutor.answer("nowhere");
        assertThat(settle().openQuestion()).isPresent();
        tutor.practise();
        for (int problem = 1; problem <= 4; problem++) {
            assertThat(settle().card().title()).isEqualTo("Problem " + problem);
            tutor.answer(settle().openQuestion().orElseThrow().rightAnswer());
            tutor.next();
        }
        assertThat(settle().score()).isEqualTo("4 of 4 right");
    }

    @Test
    void aFolderOfLessonsOpensAndABrokenOneSaysWhere() throws Exception {
        Files.writeString(folder.resolve("a.md"), "# Mine\n## Page\n```page\nscenario: stallings\n```\n");
        Files.writeString(
                folder.resolve("b.md"), "# Broken\n## Page\n```page\nscenario: stallings\nat: first swap\n```\n");
        open(folder.toString());
        tutor.next();
        assertThat(settle().nextWords()).isEqualTo("Next lesson");
        tutor.next();
        assertThat(settle().heading()).startsWith("Mine");
        assertThat(workbench.notices().current().get().orElseThrow().text())
                .contains("b.md:3: there is no 'first swap'");
    }

    @Test
    void notesFollowTheirSpanIntoAChangedRunAndReducedMotionDoesNotAnimate() throws InterruptedException {
        noteTheFirstSpanAndAddASet();
        assertThat(playback.viewpoint().get().orElseThrow().notes())
                .isEqualTo(Map.of(Runs.first(playback.run().orElseThrow(), EventType.START), "first"));
        models.display().toggleMotion();
        playback.nextStep();
        assertThat(playback.moving().get()).isFalse();
    }

    private void noteTheFirstSpanAndAddASet() throws InterruptedException {
        workbench.open(Examples.load("two-sets"));
        drain();
        playback.mark(marks -> marks.withNote(Runs.first(playback.run().orElseThrow(), EventType.START), "first"));
        new ScenarioEdits(workbench).setSets(3);
        drain();
    }

    /** Lessons as the first release had them, and as teachers' own may still be written. */
    private void openReleased(String name) throws InterruptedException {
        open("src/test/resources/version-1/lessons/" + name + ".md");
    }

    private void open(String name) throws InterruptedException {
        models.opener().open(List.of(Path.of(name)));
        drain();
    }

    private ShownCard settle() throws InterruptedException {
        drain();
        return tutor.shownCard().get().orElseThrow();
    }

    private void drain() throws InterruptedException {
        while (workbench.activity().get().isPresent()) {
            windowThread.take().run();
        }
    }
}
