package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;

/** Answers and reasons in runs that are not the usual ones. */
class QuestionReasonsTest {
    @Test
    void aRequestThatFitsAfterDefragmentingGetsItsMemory() {
        Question fits = ask(
                "fits",
                "round-up of d",
                "{pool: {size: 1K, auto-defrag: 90%}, steps: [alloc a 256, alloc b 256, alloc c 256, free b, alloc d 500]}");
        assertThat(fits.rightAnswer()).isEqualTo("Yes");
        assertThat(fits.judge("No").reason())
                .isEqualTo("The largest free block is only 256 B, but this pool defragments when that makes room.");
    }

    @Test
    void aRefusalIsExplainedWithoutAdviceOnOtherAllocators() {
        Question fits = ask(
                "fits",
                "round-up of b",
                "{pool: {allocator: first-fit, holes: [500, 300]}, steps: [alloc a 200, alloc b 450]}");
        assertThat(fits.judge("Yes").reason())
                .isEqualTo(
                        "600 B is free, enough for b's 450 B, but the largest hole is 300 B: that is external fragmentation.");
    }

    @Test
    void aFullPoolHasNoBlockOfNoBytes() {
        assertThat(ask("fragmentation", "allocate", "{pool: {size: 1K}, steps: [alloc a 1K]}")
                        .judge("50%")
                        .reason())
                .isEqualTo("Nothing is free, so there is nothing to gather.");
    }

    @Test
    void aRequestThatFailsGetsNoBlock() {
        assertThat(ask("size", "round-up", "{pool: {size: 1K}, steps: [alloc a 3K]}")
                        .prompt())
                .endsWith("does it need?");
    }

    @Test
    void aSymptomThatComesSecondIsNotDenied() {
        Question trouble = ask(
                "trouble", "start", "pipeline: {points: 3000, fault: shared-buffer, interval: 6ms, when-busy: skip}");
        assertThat(trouble.rightAnswer()).isEqualTo("Frames are skipped");
        assertThat(trouble.judge("A picture mixes two frames").reason()).startsWith("That happens too");
    }

    @Test
    void aPoolThatIsSimplyTooSmallIsNotPutDownToAFlood() {
        Question trouble = ask("trouble", "start", "{pool: {size: 64K}, pipeline: {points: 9000, kernel: grid}}");
        assertThat(trouble.judge(trouble.rightAnswer()).reason()).startsWith("The pool is too small");
    }

    @Test
    void ofTwoLongestStagesNeitherIsMarkedWrong() {
        assertThat(ask(
                                "longest-stage",
                                "start",
                                "pipeline: {points: 9, kernel: grid, stage-times: {upload: 4ms, compute: 4ms, readback: 1ms, render: 1ms}}")
                        .choices())
                .containsExactly("upload", "readback", "render");
    }

    private static Question ask(String topic, String anchor, String yaml) {
        Run run = Runs.modelled(yaml);
        return Prediction.parse(topic)
                .ask(new Facts.RunPosition(run, EventAnchor.parse(anchor).cursorIn(run)), Runs::example);
    }
}
