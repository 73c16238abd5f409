package org.splitswap.course.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.course.Deck;
import org.splitswap.course.OpenDeck;
import org.splitswap.course.StudentProgress;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.show.figure.Detail;

/** What an author writes beyond the run's own questions: arithmetic, choices, tables, pictures and links. */
class WrittenLessonTest {
    private static final String HEAD = """
        # Rounding
        ```scenario
        pool: {size: 1M, min-block: 64K}
        steps: [alloc A 100K, alloc B 240K, free A]
        ```
        ## Waste
        ```page
        at: allocate of B
        %s
        ```
        """;

    private static final String CHOICE = HEAD.formatted("predict: choice") + """
        B has its block.

        How much is wasted?

        - [ ] {{block}}
          - That is the whole block.
        - [X] {{lost}}
          - {{block}} − {{requested}}.

        ---
        Afterwards.
        """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        block - requested | 16K
        block / 2 + lost | 144K
        2 * (block - lost) | 480K
        pool-size / block | 4
        requested / block | 0.94
        lost / block in percent | 6%
        block in bytes | 262,144
        offset in binary | 01000000000000000000
        offset + block | 512K
        two-sets: all-stages / two-sets: sets | 7 ms
        lost at allocate of A + lost | 44K
        """)
    void arithmeticKeepsItsUnits(String formula, String words) {
        assertThat(card(HEAD.formatted("") + "{{" + formula + "}}").text().plain())
                .isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        block + two-sets: period | the units of 256K + 7 ms do not go together
        lost - block | 16K - 256K is less than nothing
        name * 2 | B * 2 is not a number
        block / 0 | 256K / 0 is not a number
        two-sets: period in bytes | 7 ms cannot be written in bytes
        """)
    void arithmeticThatMeansNothingIsRefused(String formula, String message) {
        assertThatThrownBy(() -> card(HEAD.formatted("") + "{{" + formula + "}}"))
                .hasMessageContaining("test.md:11: " + message);
    }

    @Test
    void eachAnswerHasItsReplyAndAWrongOneIsFollowedByTheWorking() {
        Card card = card(CHOICE);
        Question question = card.question().orElseThrow();

        assertThat(card.text().plain()).isEqualTo("B has its block.");
        assertThat(question.prompt()).isEqualTo("How much is wasted?");
        assertThat(question.choices()).containsExactly("256K", "16K");
        assertThat(question.judge("256K")).isEqualTo(new Question.Verdict("256K", false, "That is the whole block."));
        assertThat(question.workingAfter(question.judge("256K"))).isEqualTo("256K − 240K.");
        assertThat(card.afterwards().plain()).isEqualTo("Afterwards.");
    }

    @Test
    void onlyAQuestionAboutTheFutureHidesIt() {
        OpenDeck onScreen = open(CHOICE);
        OpenDeck ahead = open(CHOICE.replace("predict: choice", "predict: choice\nreveal: free of A"));

        assertThat(onScreen.hidesFuture()).isFalse();
        assertThat(onScreen.givesAnswerAway(onScreen.cursor() + 1)).isFalse();
        assertThat(ahead.hidesFuture()).isTrue();
        assertThat(ahead.givesAnswerAway(ahead.cursor() + 1)).isTrue();
        assertThat(ahead.conclude(Optional.empty()).cursor()).isEqualTo(ahead.cursor() + 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        [ ] {{block}} | [x] {{block}} | :15: a question has from 2 to 9 answers, and exactly one is marked [x]
        [ ] {{block}} | {{block}} | :15: an answer starts with [x]
        [ ] {{block}} | [ ] {{block - requested}} | :7: two of the answers come out as '16K'
        '  - That is the whole block.' | '' | :15: this answer has no reply
        How much is wasted? | '### Which?' | :7: with 'predict: choice', the text before
        predict: choice | 'reveal: end' | :7: 'reveal' goes with 'predict: choice'
        predict: choice | 'hide: hots' | :9: unknown detail 'hots'; did you mean 'host'?
        predict: choice | 'until: first split' | :7: 'until' must lie after 'at'
        """)
    void aFaultNamesItsLineAndCause(String old, String wrong, String message) {
        assertThatThrownBy(() -> card(CHOICE.replace(old, wrong))).hasMessageContaining("test.md" + message);
    }

    @Test
    void aPageKeepsWhatTheLastOneHid() {
        Lesson lesson = parse(HEAD.formatted("hide: Orders, free-lists") + "## Same\n## All\n```page\nhide: []\n```");

        assertThat(lesson.pages())
                .extracting(page -> page.presentation().hidden())
                .containsExactly(
                        Set.of(Detail.ORDERS, Detail.FREE_LISTS), Set.of(Detail.ORDERS, Detail.FREE_LISTS), Set.of());
    }

    @Test
    void progressFollowsTheIdsThroughARenaming() {
        OpenDeck before = open(CHOICE).conclude(Optional.empty());
        StudentProgress progress = before.bookmarkedIn(StudentProgress.EMPTY).with(before.answerAt(Instant.EPOCH));
        OpenDeck after = open(CHOICE.replace("# Rounding", "# New\n```lesson\nid: Rounding\n```")
                .replace("## Waste\n```page", "## First\n## Renamed\n```page\nid: Waste"));

        assertThat(after.deck().resumeAt(progress)).isEqualTo(1);
        assertThat(after.score(progress)).isEqualTo("0 of 1 right");
    }

    @Test
    void aBundledLessonsPictureIsReadFromTheJar() throws IOException {
        assertThat(ImageIO.read(URI.create(new Prose.Picture(Path.of("ray.png"), "", 1).url())
                                .toURL())
                        .getWidth())
                .isPositive();
        Path own = Path.of("week/ray.png");
        assertThat(new Prose.Picture(own, "", 1).url()).isEqualTo(own.toUri().toString());
    }

    @Test
    void tablesHoldFactsAndPicturesLieBesideTheLesson() {
        List<Prose.Block> blocks = card(HEAD.formatted("")
                        + "| asked | got |\n|---|---|\n| {{requested}} | {{block}} |\n\n![Two holes](my%20holes.png)")
                .text()
                .blocks();

        assertThat(blocks.get(0))
                .isInstanceOf(Prose.Table.class)
                .extracting(Prose.Block::plain)
                .isEqualTo("asked | got\n240K | 256K");
        assertThat(blocks.get(1)).isEqualTo(new Prose.Picture(Path.of("week/my holes.png"), "Two holes", 15));
    }

    @Test
    void aLinkLeadsToTheWebOrToSomethingToOpenAndNowhereElse() {
        Prose text = card(HEAD.formatted("")
                        + "[a](https://example.org/x) [b](next.md#top) [c](two-sets) [d](file:///etc/passwd) [e](javascript:x) [f](//host/share) ![g](https://example.org/g.png)")
                .text();

        assertThat(text.plain()).isEqualTo("a b c d e f g");
        assertThat(((Prose.Paragraph) text.blocks().get(0))
                        .phrases().stream().flatMap(phrase -> phrase.link().stream()))
                .containsExactly(
                        new Prose.Link.ToWeb("https://example.org/x"),
                        new Prose.Link.ToOpen(Path.of("week/next.md")),
                        new Prose.Link.ToOpen(Path.of("two-sets")));
    }

    private static Lesson parse(String text) {
        return LessonReader.parse(text, Path.of("week/test.md"));
    }

    private static OpenDeck open(String text) {
        Deck deck = new Deck.OfLesson(new LessonRuns(parse(text)), DeviceChoice.MODEL);
        return OpenDeck.at(deck, 0, deck.card(0, new Runner(Runs.NO_OPENCL), Progress.NONE));
    }

    private static Card card(String text) {
        return open(text).card();
    }
}
