package org.splitswap.course.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.course.question.Facts;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;

class LessonTest {
    private static final String LESSON = """
        # Merging

        The goal.

        ```scenario
        pool: {size: 1M, min-block: 64K}
        steps: [alloc A 100K, alloc B 64K, alloc C 512K, free A, alloc D 1.5M, alloc E 60K]
        ```

        ## Asking

        ```page
        at: the allocate of E
        show: [pool, chart]
        predict: place
        ```

        A lost {{lost at allocate of A}}, after {{count split}} splits, and *{{two-sets: period / one-set: period}}*.

        ---

        E is at {{offset}}; `{{this}}` is code.
        """;

    @TempDir
    Path folder;

    @Test
    void numbersAndAnswersComeFromTheRun() {
        Card card = card(LESSON);
        assertThat(card.text().plain()).isEqualTo("The goal.\nA lost 28K, after 4 splits, and 0.5.");
        assertThat(card.afterwards().plain()).isEqualTo("E is at 192K; {{this}} is code.");
        assertThat(card(LESSON.replace("alloc B 64K", "alloc B 128K"))
                        .question()
                        .orElseThrow()
                        .rightAnswer())
                .isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        200K | true | The smallest free block that fits
        130K | false | B is using the 64K block at 128K
        0 | false | That would split the 128K block at 0
        """)
    void eachAnswerGetsItsOwnReason(String address, boolean right, String reason) {
        Question.Verdict verdict = card(LESSON).question().orElseThrow().judge(address);
        assertThat(verdict.right()).isEqualTo(right);
        assertThat(verdict.reason()).startsWith(reason);
    }

    @Test
    void aLessonAsPeopleSaveItIsTheSameLesson() throws IOException {
        String typed = "\uFEFF"
                + LESSON.replace("```scenario", "```YAML Scenario ")
                        .replace("at: the allocate of E", "At:  The First Allocate of E  ")
                        .replace("[pool, chart]", "Pool, Chart")
                        .replace("100K", "100 kb")
                        .replace("[alloc A", "[Alloc  A")
                        .replace("alloc D 1.5M", "'alloc D 1,5M'")
                        .replace("\n\n---", "\n---")
                        .replace("{{offset}}", "{{ Offset }}")
                        .replace("\n", "\r\n");
        Card card = first(Lessons.open(Files.writeString(folder.resolve("typed.MD"), typed)));
        Card clean = card(LESSON);
        assertThat(Runs.entries(card.run())).isEqualTo(Runs.entries(clean.run()));
        assertThat(List.of(
                        card.cursor(),
                        card.show(),
                        card.text().plain(),
                        card.afterwards().plain()))
                .isEqualTo(List.of(
                        clean.cursor(),
                        clean.show(),
                        clean.text().plain(),
                        clean.afterwards().plain()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        the allocate of E | second out of memory | :12: there is no 'second out of memory' in this run: it has 1 such event
        the allocate of E | 14 | :13: '14' is not an anchor
        the allocate of E | first merge | :12: there is no 'first merge'
        the allocate of E | first split | :12: 'predict: place' must be anchored at an 'allocate'
        [pool, chart] | timeline | :12: this run has no timeline
        predict: | predikt: | :15: unknown key 'predikt'; did you mean 'predict'?
        {{offset}} | {{ofset}} | :22: unknown fact 'ofset'; did you mean 'offset'?
        {{offset}} | {{period}} | :22: this run has no 'period'
        {{offset}} | {{offset} | :22: a '{{' has no '}}'
        two-sets: | too-sets: | :18: unknown scenario 'too-sets'; did you mean 'two-sets'?
        free A | free Z | :7: nothing named Z
        """)
    void aFaultNamesItsLineAndCause(String old, String wrong, String message) {
        assertThatThrownBy(() -> card(LESSON.replace(old, wrong)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("test.md" + message);
    }

    @Test
    void theManualsLessonIsSoundAndItsListOfFactsIsComplete() throws IOException {
        String manual = Files.readString(Path.of("docs/lessons.md"));
        Lesson lesson = LessonReader.parse(manual.split("````(markdown)?\n", -1)[1], Path.of("manual.md"));
        assertThat(new LessonRuns(lesson).check(new Runner(Runs.NO_OPENCL), DeviceChoice.MODEL, Progress.NONE))
                .isPositive();
        assertThat(Facts.names())
                .filteredOn(fact -> !fact.startsWith("count-"))
                .allMatch(fact -> manual.contains("`" + fact + "`"));
    }

    @Test
    void aTermIsExplainedOnce() {
        assertThat(Glossary.cut("Two buddies merge; a buddy's free list", new HashSet<>()))
                .filteredOn(piece -> piece.term().isPresent())
                .extracting(Glossary.Piece::text)
                .containsExactly("buddies", "merge", "free list");
    }

    private static Card card(String text) {
        return first(LessonReader.parse(text, Path.of("test.md")));
    }

    private static Card first(Lesson lesson) {
        return new LessonRuns(lesson).card(0, new Runner(Runs.NO_OPENCL), DeviceChoice.MODEL, Progress.NONE);
    }

    @Test
    void aTermThatIsAWholePhraseIsOnePiece() {
        assertThat(Glossary.cut("Kernel", new HashSet<>()))
                .singleElement()
                .matches(piece -> piece.term().isPresent());
    }
}
