package org.splitswap.course.homework;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.course.homework.generate.Drills;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.export.Handouts;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.figure.paper.HandoutPages;
import org.splitswap.show.figure.paper.Legibility;

class HomeworkTest {
    private static final String OWN = """
            title: Midterm
            pool: {size: 1M, min-block: 64K}
            steps: [alloc A 100K, alloc B 240K, free A]
            homework:
            """;

    @TempDir
    Path folder;

    @Test
    void everySeededPoolHasASplitAMergeAndARefusedMerge() {
        for (long seed = -5; seed < 40; seed++) {
            Run run = run(Problems.of(ProblemKind.POOL).forSeed(seed, Optional.empty()));
            assertThat(Runs.events(run, BuddyEvent.Split.class)).isNotEmpty();
            assertThat(Runs.events(run, BuddyEvent.Merge.class)).isNotEmpty();
            assertThat(Runs.events(run, BuddyEvent.BuddyTest.class))
                    .extracting(BuddyEvent.BuddyTest::verdict)
                    .containsAnyOf(BuddyEvent.Verdict.IN_USE, BuddyEvent.Verdict.SPLIT);
        }
    }

    @Test
    void everyStudentsPoolIsAsHardAndRunsOutWithMemoryFree() {
        for (int student = 0; student < 20; student++) {
            Problem problem = Problems.of(ProblemKind.POOL).forStudent("student " + student, "word");
            assertThat(problem.key())
                    .containsAnyOf(
                            "splits 5; merges 4", "splits 6; merges 3", "splits 7; merges 2", "splits 8; merges 1")
                    .containsOnlyOnce("fails");
            NoFit noFit = Runs.events(run(problem), PoolEvent.OutOfMemory.class)
                    .get(0)
                    .noFit();
            assertThat(noFit.free()).isGreaterThanOrEqualTo(noFit.blockSize());
        }
    }

    @ParameterizedTest
    @EnumSource(ProblemKind.class)
    void aSheetIsOnePageAndShowsNeitherSeedNorAnswer(ProblemKind kind) {
        Problem problem = Problems.of(kind).forSeed(987_654, Optional.empty());
        assertThat(Problems.sheet(problem))
                .doesNotContain("987654", "987,654", "Solution")
                .doesNotContainPattern("\\w==");
        Handout solved = Worksheets.of(List.of(problem, Problems.of(kind).forSeed(1, Optional.of("word"))), true);
        assertThat(Handouts.markdown(solved)).containsOnlyOnce("# Key").contains(problem.code(), problem.key());
        HandoutPages.of(solved).forEach(page -> Legibility.check(page, "a page"));
        for (int student = 0; student < 5; student++) {
            assertThat(HandoutPages.of(
                            Worksheets.sheet(Problems.of(kind).forStudent("s" + student, "word"), "Student")))
                    .hasSize(1);
        }
    }

    /** A tick comes every 2.5 ms, and from frame 1 on each frame waits for the compute lane. */
    @Test
    void aLoopThatFloodsHasAKeyThatNeedsNoPool() {
        assertThat(Problems.own(Examples.load("no-backpressure")).asWritten().key())
                .contains("render-1 19 ms; render-2 24 ms; render-3 29 ms");
    }

    @Test
    void seedsThatRepeatGetAWarning() {
        List<String> notes = new ArrayList<>();
        Series.of(Problems.of(ProblemKind.PIPELINE), "1-40", Optional.empty(), Progress.NONE, notes::add);
        assertThat(notes).singleElement().asString().contains("of the 40 are distinct", " repeats ", "secret");
        Series.of(Problems.of(ProblemKind.PIPELINE), "1-40", Optional.of("word"), Progress.NONE, notes::add);
        assertThat(notes).hasSize(1);
    }

    @Test
    void smallBlocksStretchTheRulingUntilEachFillsWholeCells() {
        Problem problem = Problems.own(
                        Runs.scenario("{pool: {size: 1024}, steps: [alloc A 6, alloc B 250, alloc E 7, free B]}"))
                .asWritten();
        Handout.Strips strips = (Handout.Strips) problem.working().get(0);
        assertThat(strips.edges()).startsWith(0L, 8L, 16L, 32L, 64L, 128L, 256L, 384L);
        assertThat(strips.rows().stream().flatMap(row -> row.bars().stream()))
                .allSatisfy(bar -> assertThat(strips.edges()).contains(bar.from(), bar.to()));
        assertThat(Problems.sheet(problem)).contains("The scale is stretched");
        HandoutPages.of(Worksheets.of(List.of(problem), true)).forEach(page -> Legibility.check(page, "a page"));
    }

    @Test
    void aVariantHasTheLecturersWordsWithItsOwnNumbersAndTheirMarks() throws IOException {
        Problem variant = own("  text: A player asks for {{B}}.\n  marks: {address: 2, address-A: 1, fragmentation: 0}")
                .forStudent("s1", "word");
        assertThat(Problems.sheet(variant))
                .contains(
                        "# Midterm, sheet",
                        "A player asks for "
                                + Sizes.exact(variant.scenario()
                                        .steps()
                                        .get(1)
                                        .requested()
                                        .orElseThrow()) + ".")
                .doesNotContain("240K");
        assertThat(variant.answers().stream().map(answer -> answer.name() + " " + answer.marks()))
                .containsExactly("address-A 1", "address-B 2", "splits 1", "merges 1", "largest-free 1");
        assertThat(variant.key()).contains("splits 3; merges 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            marks: {adress: 2}    | mine.yaml:5: no answer is named 'adress'
            marks: {address: 1.5} | mine.yaml:5: '1.5' is not a whole number
            text: See {{C}}       | mine.yaml:5: '{{C}}' is not given in this problem; use one of: A, B
            vary: 95%             | at most 90%
            mark: {}              | did you mean 'marks'
            """)
    void aMistakeInTheHomeworkSectionHasItsLine(String line, String message) {
        assertThatThrownBy(() -> own("  " + line)).hasMessageContaining(message);
    }

    @Test
    void everyExampleMakesASheetOrSaysWhyNot() {
        int made = 0;
        for (String name : List.of(
                "wikipedia",
                "buddy-exam",
                "five-holes",
                "policies",
                "two-sets",
                "chunk-by-chunk-one-engine",
                "buffer-by-buffer")) {
            try {
                ProblemSource source = Problems.own(Examples.load(name));
                HandoutPages.of(Worksheets.of(List.of(source.asWritten(), source.forSeed(1, Optional.empty())), true))
                        .forEach(page -> Legibility.check(page, name));
                made++;
            } catch (BadInputException e) {
                assertThat(e).hasMessageContaining("only for the usual loop");
            }
        }
        assertThat(made).isEqualTo(6);
    }

    @Test
    void everyPracticeProblemHasOneRightAnswerAndAReasonForEach() {
        for (long seed = 1; seed <= 42; seed++) {
            Question question = Practice.card(seed, Problems.RUNNER).question().orElseThrow();
            assertThat(question.judge(question.rightAnswer()).right()).isTrue();
            assertThat(question.choices().stream().map(question::judge))
                    .allMatch(verdict -> verdict.right() == verdict.given().equals(question.rightAnswer())
                            && verdict.reason().endsWith("."));
        }
    }

    /** The mark is something plain that tells all practice from all homework. */
    @ParameterizedTest
    @EnumSource(ProblemKind.class)
    void noHomeworkIsInPractise(ProblemKind kind) {
        Predicate<Scenario> mark = scenario -> switch (kind) {
            case POOL -> scenario.pool().size().orElseThrow() < 512 * Sizes.K;
            case FITS -> scenario.pool().conventions().holes().size() == 4;
            case PIPELINE ->
                scenario.ring().orElseThrow().stageTimes().orElseThrow().upload() >= 10 * Times.MILLISECOND;
            case STREAMS -> scenario.ring().orElseThrow().chunks() < 4;
            case TASKS -> scenario.tasks().orElseThrow().tasks().size() == 5;
        };
        ProblemSource source = Problems.of(kind);
        for (int number = 1; number <= 8; number++) {
            assertThat(Drills.draw(kind, number, source.solver()).scenario()).matches(mark);
            assertThat(List.of(source.forSeed(number, Optional.empty()), source.forStudent("s" + number, "word")))
                    .noneMatch(problem -> mark.test(problem.scenario()));
        }
    }

    private ProblemSource own(String section) throws IOException {
        return Problems.own(ScenarioReader.read(Files.writeString(folder.resolve("mine.yaml"), OWN + section)));
    }

    private static Run run(Problem problem) {
        return new Solver(Problems.RUNNER).run(problem.scenario());
    }
}
