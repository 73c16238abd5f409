package org.splitswap.show.narrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.homework.Problems;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.question.Prediction;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.AllocatorPictures;
import org.splitswap.show.figure.paper.Legibility;

class BuddyConventionsTest {
    private static List<String> texts(Run run, int step, boolean binary) {
        Sketch sketch = new Sketch();
        Viewpoint viewpoint =
                new Viewpoint(run, run.cursorAtStep(step), Target.none(), Palette.LIGHT).withBinary(binary);
        AllocatorPictures.of(run).draw(sketch, new Rect(0, 0, 900, 340), viewpoint, Optional.empty());
        return Legibility.texts(sketch.finish(900, 340));
    }

    @Test
    void anExamIsToldInPagesAndOrdersFromItsBase() {
        Run run = Runs.example("buddy-exam");
        assertThat(new Narrator(run).stepSummary(2))
                .startsWith("B asks for 1 page, which with its header is rounded up to 2 pages (order 1).")
                .endsWith("B takes the 2-page block at 80K.");
        assertThat(Runs.sentence(run, EventType.ALLOCATE))
                .contains("internal fragmentation", "its data starts at 65552");
        assertThat(Runs.sentence(run, EventType.BUDDY_TEST)).contains("80K XOR 8K = 88K");
        assertThat(Runs.sentence(run, EventType.OUT_OF_MEMORY))
                .contains("with its header and rounding it needs a 4-page block");
    }

    @Test
    void anOddBaseStaysOutOfTheXorAndAnswersCountFromIt() {
        Run run = Runs.modelled("{pool: {size: 256, base: 1000, keep: upper}, steps: [alloc A 64, free A]}");
        assertThat(new Narrator(run).stepSummary(1))
                .endsWith("the 256 B block at 1000 splits twice, and A takes the 64 B block at 1192.");
        assertThat(Runs.sentence(run, EventType.BUDDY_TEST)).contains("1000 + (192 XOR 64) = 1128");
        Question place = Prediction.after(run, Trace.START).findFirst().orElseThrow();
        assertThat(place.judge("1200").right()).isTrue();
        assertThat(place.judge("1000").reason()).contains("keeps the upper half");
        assertThatThrownBy(() -> place.judge("192")).hasMessageContaining("starts at 1000");
    }

    @ParameterizedTest
    @CsvSource({
        "address, at 0 and",
        "lifo, 'at 6, at the head of its LIFO list'",
        "fifo, 'at 2, at the head of its FIFO list'"
    })
    void theFreeListDecidesBetweenBlocksOfOneSize(String rule, String words) {
        Run run = Runs.modelled(
                "{pool: {size: 8, free-list: %s}, steps: [8 x alloc p 1, free p3, free p1, free p7, alloc A 1]}"
                        .formatted(rule));
        assertThat(new Narrator(run).stepSummary(run.steps())).contains(words);
    }

    @Test
    void thePictureNamesOrdersCountsFreeBlocksAndSpellsOutTheXor() {
        Run run = Runs.example("stallings");
        assertThat(texts(run, 5, false))
                .containsSequence("Order", "4", "3", "2", "1", "0", "Free lists", "empty", "empty", "@256K @768K")
                .containsSequence("Order", "Free blocks", "0", "1", "1", "0", "2", "2", "3", "0", "4", "0")
                .doesNotContain("Its buddy");
        assertThat(texts(run, 5, true))
                .containsSequence("Block", "0", "1", "0")
                .containsSequence("Its buddy", "0", "0", "0")
                .contains("free 01…", "256K XOR 256K = 0: the XOR flips bit 18");
    }

    @ParameterizedTest
    @EnumSource(names = {"FIRST_FIT", "NEXT_FIT", "BEST_FIT", "WORST_FIT", "TLSF", "ARENA"})
    void buddyWinsOneExampleAndLosesTheOther(AllocatorKind other) {
        for (String example : List.of("buddy-wins", "buddy-loses")) {
            Run run = Runs.example(example);
            Script script = run.scenario().pool().withAllocator(other).dryRun();
            boolean wins = example.equals("buddy-wins");
            assertThat(run.history().demand().failed().isEmpty()).isEqualTo(wins);
            assertThat(run.scenario().steps().stream().allMatch(script::perform))
                    .isEqualTo(!wins);
        }
    }

    @Test
    void summariesAndWorksheetsSpeakOfTheAllocatorThatRan() {
        Run fit = Runs.example("five-holes");
        assertThat(String.join("\n", Summary.lines(fit)))
                .contains("internal fragmentation", "% external")
                .doesNotContain("buddy", "compaction");
        assertThat(sheet(fit))
                .contains("the first hole of the free list", "The holes are 100K at 0, 500K at 200K")
                .doesNotContain("buddy", "Splits");
        assertThat(sheet(Runs.example("buddy-exam")))
                .contains("first given a header of 16 B", "A page is 4K.", "4 pages | 64K");
    }

    private static String sheet(Run run) {
        return Problems.solved(run.scenario(), ProblemKind.POOL);
    }
}
