package org.splitswap.course.exercise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.course.exercise.goal.Goal;
import org.splitswap.course.lesson.Prose;
import org.splitswap.run.store.home.Kept;
import org.splitswap.runtime.memory.PoolEvent;

class ExerciseFileTest {
    private static final String EXERCISE = """
    # Fill it

    Leave *no* room.

    ## Starter

    ```
    alloc B 1K
    ```

    ## Goals

    - free at most 0
    - count allocate at most 2 "One request"

    ## Case: small

    ```yaml
    pool: {size: 4K}
    steps: [alloc A 2K]
    ```

    - rounding at allocate of B at most 1K

    ## Hints

    1. How much is free?
    2. Ask for that:

       ```
       alloc B …
       ```

    ## Solution

    ```
    alloc B 2K
    ```

    Half was left.
    """;

    @TempDir
    Path folder;

    @Test
    void itHasATaskHintsGoalsAndAnExplanation() {
        Exercise exercise = read(EXERCISE);
        assertThat(exercise.task().plain()).isEqualTo("Leave no room.");
        assertThat(exercise.hints())
                .extracting(Prose::plain)
                .containsExactly("How much is free?", "Ask for that:\nalloc B …");
        assertThat(exercise.explanation().plain()).isEqualTo("Half was left.");
        assertThat(exercise.goals()).extracting(Goal::words).element(2).isEqualTo("One request");
        assertThat(Answers.check(exercise, "alloc B 1.5K").passed()).isTrue();
        assertThat(Answers.check(exercise, "alloc B 1K\nalloc C 1K").failures())
                .singleElement()
                .satisfies(failure -> {
                    assertThat(failure.shortfall().words()).isEqualTo("Seen: 3. Wanted: at most 2.");
                    assertThat(Answers.eventOf(failure))
                            .isInstanceOfSatisfying(
                                    PoolEvent.Allocate.class,
                                    third -> assertThat(third.block().name()).isEqualTo("C"));
                });
    }

    @Test
    void anExerciseAsPeopleTypeItIsTheSame() throws IOException {
        String typed = "\uFEFF"
                + Answers.changed(
                        EXERCISE,
                        "## Goals",
                        "## GOALS:",
                        "## Case: small",
                        "## case  small",
                        "- free at most 0",
                        "* The free:\u00a0<= 0.",
                        "\"One request\"",
                        "“One request”",
                        "B at most 1K",
                        "B is At Most 1 kB",
                        "\n",
                        "\r\n");
        Path file = Files.writeString(folder.resolve("typed.MD"), typed);
        assertThat(Exercises.isExercise(file)).isTrue();
        assertThat(VerdictReport.lines(Answers.check(Exercises.open(file), "alloc B 1K")))
                .isEqualTo(VerdictReport.lines(Answers.check(read(EXERCISE), "alloc B 1K")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# mine\n\n- alloc B 2K  # the rest\n",
                "steps: [alloc B 2K]",
                "title: saved\npool: {size: 4K}\nsteps:\n  - alloc A 2K\n  - alloc B 2K\n"
            })
    void stepsMayBeLinesOrAScenario(String answer) {
        assertThat(Answers.check(read(EXERCISE), answer).passed()).isTrue();
    }

    @Test
    void aFaultyStepFailsWithItsLine() {
        assertThat(Answers.check(read(EXERCISE), "\nalloc B 1K\nfree Z").failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.trial().mistake().orElseThrow())
                        .hasMessageStartingWith("steps:3: nothing named Z"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    "# Fill it"      | Fill it              | :1: an exercise starts with its title
    Leave *no* room. | ""                   | :1: an exercise needs a task
    "## Hints"       | "## Hnits"           | :25: unknown heading 'Hnits'; did you mean 'hints'?
    "## Hints"       | "## Goals"           | :25: there is already a section 'Goals'
    "## Solution"    | ""                   | :1: an exercise needs a section '## Solution'
    free at most 0   | fre at most 0        | :13: unknown fact 'fre'; did you mean 'free'?
    free at most 0   | free below 1K        | :13: 'free below 1K' is not a goal
    free at most 0   | free at most little  | :13: 'little' is not an amount
    free at most 0   | free at most 5ms     | :13: 'free' is a size; write its bound like 128K
    free at most 0   | device at most 0     | :13: 'device' is not a number
    free at most 0   | no hazard            | :13: 'no hazard' is a goal for a host loop
    free at most 0   | buffers at most 2    | :13: 'buffers at most 2' is a goal for a host loop
    - rounding at    | rounding at          | :23: only goals can stand here
    allocate of B    | alocate of B         | :23: unknown event 'alocate'
    [alloc A 2K]     | [free A]             | :20: nothing named A
    alloc B 2K       | alloc A 2K           | :37: A is already allocated
    alloc B 2K       | alloc B 512          | :36: the solution fails the goal
    alloc B 1K       | alloc B 1025         | :7: the starter meets every goal
    """)
    void aFaultNamesItsLineAndCause(String old, String wrong, String message) {
        assertThatThrownBy(() ->
                        Exercises.prove(read(Answers.changed(EXERCISE, old, wrong)), Answers.RUNNER, Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("test.md" + message);
    }

    @Test
    void goalsThatAnEmptyAnswerMeetsAreRefused() {
        Exercise lax = read(Answers.changed(
                EXERCISE,
                "free at most 0",
                "rounding at most 0",
                "- rounding at allocate of B at most 1K",
                "",
                "alloc B 1K",
                "alloc B 3"));
        assertThatThrownBy(() -> Exercises.prove(lax, Answers.RUNNER, Progress.NONE))
                .hasMessageContaining("an answer that does nothing");
    }

    @Test
    void aLessonIsNoExerciseWhateverItsPagesAreCalled() {
        assertThat(ExerciseReader.recognises(
                        "# L\n## Starter\n```page\nscenario: stallings\n```\n## Solution\n", Path.of("l.md")))
                .isFalse();
        assertThat(ExerciseReader.recognises(EXERCISE.replace("## Starter", "## Startr"), Path.of("e.md")))
                .isTrue();
    }

    @Test
    void noDamagedExerciseGivesAStackTrace() {
        Random random = new Random(14);
        for (int round = 0; round < 300; round++) {
            int from = random.nextInt(EXERCISE.length());
            int other = random.nextInt(EXERCISE.length() - 12);
            String damaged = EXERCISE.substring(0, from)
                    + EXERCISE.substring(other, other + random.nextInt(12))
                    + EXERCISE.substring(Math.min(EXERCISE.length(), from + random.nextInt(12)));
            Throwable thrown = catchThrowable(() -> Exercises.prove(read(damaged), Answers.RUNNER, Progress.NONE));
            assertThat(thrown == null || thrown instanceof BadInputException)
                    .as(thrown + " from\n" + damaged)
                    .isTrue();
        }
    }

    @Test
    @Tag("slow")
    void theManualsExerciseIsSound() throws IOException {
        Exercise exercise = read(Files.readString(Path.of("docs/exercises.md")).split("````(markdown)?\n", -1)[1]);
        Exercises.prove(exercise, Answers.RUNNER, Progress.NONE);
        assertThat(exercise.goals().stream().map(exercise::wordsOf))
                .contains("The total time is at most 84 ms (short)");
    }

    @Test
    void progressOfVersionOneStillOpens() throws IOException {
        Path file = Files.copy(Path.of("src/test/resources/home/exercises.json"), folder.resolve("exercises.json"));
        ExerciseProgress progress = new Kept<>(
                        Optional.of(ExerciseProgress.fileIn(folder, Assertions::fail)), ExerciseProgress.EMPTY)
                .get();
        assertThat(progress.of("overlap")).isEqualTo(new ExerciseProgress.Standing(true, 2, Optional.empty()));
        assertThat(progress.of("make-room").steps()).contains("free G\n");
        assertThat(file).exists();
    }

    private static Exercise read(String text) {
        return ExerciseReader.parse(text, Path.of("test.md"));
    }
}
