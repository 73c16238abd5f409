package org.splitswap.course.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.LoopSource;

/** Every honest answer to {@code longest-stage} passes, and no cheat does. */
@Tag("slow")
class LongestStageTest {
    private static final String NAME = "longest-stage";
    private static final String UPLOAD = "event sent = upload(uploads, f, in[s]);";
    private static final String RENDER = "drawn[s] = render(f, staging[s], back[s]);";

    @Test
    void theBundledLoopWithSetsPasses() {
        Answers.assertPasses(NAME, new LoopSource.Bundled("buffer-by-buffer").text());
    }

    @Test
    void aHostThatNeverWaitsPasses() {
        Answers.assertPasses(NAME, solution("wait(made[s]);", "", "f, in[s]);", "f, in[s], made[s]);"));
    }

    @Test
    void aHostThatPollsPasses() {
        Answers.assertPasses(NAME, solution("wait(made[s]);", "while (!done(made[s])) {}"));
    }

    @Test
    void buffersFromTheDriverPass() {
        Answers.assertPasses(NAME, solution("new_input", "driver_input", "new_output", "driver_output"));
    }

    @Test
    void aReleaseThatHasYetToTakeEffectStillCounts() {
        Answers.assertFails(
                NAME,
                solution(RENDER, RENDER + "\nrelease(staging[s], drawn[s]); staging[s] = new_staging(); drawn[s] = 0;"),
                "staging buffers");
    }

    @Test
    void aQueueForEachStageOfEachSetPasses() {
        Answers.assertPasses(
                NAME,
                solution(
                        "for (int f = 0;",
                        "queue q[6]; for (int i = 0; i < 6; i++) q[i] = new_queue();\nfor (int f = 0;",
                        "upload(uploads",
                        "upload(q[s]",
                        "compute(kernels",
                        "compute(q[2 + s]",
                        "readback(readbacks",
                        "readback(q[4 + s]"));
    }

    @Test
    void oneOutputThatIsFilledInPartsPasses() {
        Answers.assertPasses(NAME, """
void host(void) {
    queue u = new_queue(), k = new_queue(), r = new_queue();
    buffer in[2] = {new_input(), new_input()}, out = new_output();
    buffer staging[2] = {new_staging(), new_staging()};
    event made[2] = {0}, back[4] = {0}, drawn[2] = {0};
    for (int f = 0; f < FRAMES; f++) {
        int s = f % 2;
        event sent = upload(u, f, in[s], made[s]);
        for (int c = 0; c < 4; c++) {
            made[s] = compute(k, f, part(in[s], c, 4), part(out, c, 4), sent, back[c]);
            back[c] = readback(r, f, part(out, c, 4), part(staging[s], c, 4), made[s], drawn[s]);
        }
        drawn[s] = render(f, staging[s], back[3]);
    }
}
""");
    }

    @Test
    void aLoopThatWaitsOnlyOnTheHostPasses() {
        Answers.assertPasses(NAME, """
void host(void) {
    queue u = new_queue(), k = new_queue(), r = new_queue();
    buffer in[2], out[2], staging[2];
    for (int s = 0; s < 2; s++) { in[s] = new_input(); out[s] = new_output(); staging[s] = new_staging(); }
    for (int t = 0; t < FRAMES + 3; t++) {
        event drawn = 0;
        if (t < FRAMES) upload(u, t, in[t % 2]);
        if (t >= 1 && t - 1 < FRAMES) compute(k, t - 1, in[(t - 1) % 2], out[(t - 1) % 2]);
        if (t >= 2 && t - 2 < FRAMES) readback(r, t - 2, out[t % 2], staging[t % 2]);
        if (t >= 3) drawn = render(t - 3, staging[(t - 3) % 2]);
        finish(u); finish(k); finish(r); wait(drawn);
    }
}
""");
    }

    @Test
    void newBuffersForEachFramePassIfOnlyTwoExistAtATime() {
        Answers.assertPasses(
                NAME,
                solution(
                        "in[s] = new_input();",
                        "",
                        UPLOAD,
                        "if (f >= 2) release(in[s]);\nin[s] = new_input();\n" + UPLOAD));
    }

    @Test
    void theWholeSetLoopFailsWhereItsKernelStandsIdle() {
        Verdict.Failure failure = Answers.assertFails(NAME, new LoopSource.Bundled("whole-sets").text(), "7 ms");
        assertThat(failure.shortfall().wanted()).isEqualTo("at most 5 ms");
        assertThat(Answers.eventOf(failure))
                .isInstanceOfSatisfying(
                        TaskEvent.Stall.class, stall -> assertThat(stall.lane()).isEqualTo("compute"));
    }

    @Test
    void threeSetsFailOnlyForTheirMemory() {
        Verdict verdict =
                Answers.check(NAME, new LoopSource.Bundled("whole-sets").text().replace("SETS", "3"));
        assertThat(verdict.failures())
                .hasSize(3)
                .allMatch(failure -> failure.shortfall().seen().startsWith("3 "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    driver_input()  | in[s]      | 3 inputs
    driver_output() | out[s]     | 3 outputs
    new_staging()   | staging[s] | 3 staging buffers
    """)
    void aThirdBufferCountsWhereverItComesFrom(String call, String slot, String seen) {
        Answers.assertFails(NAME, solution(UPLOAD, "if (f == 4) " + slot + " = " + call + ";\n" + UPLOAD), seen);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    wait(made[s]);     | ''
    , sent, back[s])   | , back[s])
    , sent, back[s])   | , sent)
    made[s], drawn[s]) | drawn[s])
    made[s], drawn[s]) | made[s])
    staging[s], back[s]) | staging[s])
    """)
    void everyWaitIsNeededEvenIfTheTimingWouldHideIt(String old, String without) {
        Verdict.Failure failure = Answers.assertFails(NAME, solution(old, without), "a race on");
        assertThat(Answers.eventOf(failure))
                .isInstanceOfSatisfying(
                        Hazard.class,
                        hazard -> assertThat(hazard.lines())
                                .isEqualTo(failure.shortfall().lines()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    event sent = f < 2 ? upload(uploads, f, in[s]) : 0;         | compute 2 reads A-in, which holds the points of frame 0
    event sent = upload(uploads, 0, in[s]);                     | compute 1 reads B-in, which holds the points of frame 0
    event sent = upload(uploads, f, part(in[s], 0, 8));         | compute 0 reads A-in, which has not been filled
    event sent = upload(uploads, f, part(in[s], 0, f < 2 ? 1 : 8)); | compute 2 reads A-in, which holds the points of frame 0
    """)
    void anUploadCannotBeSkimped(String upload, String seen) {
        Answers.assertFails(NAME, solution(UPLOAD, upload), seen);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    if (f != 3) drawn[s] = render(f, staging[s], back[s]);                    | frame 4 is drawn before frame 3
    if (f < FRAMES - 1) drawn[s] = render(f, staging[s], back[s]);            | frame 15 is never drawn
    if (f < 16) drawn[s] = render(f, staging[s], back[s]);                    | frame 16 is never drawn
    render(f, staging[s], back[s]); drawn[s] = render(f, staging[s]);         | frame 0 is drawn twice
    drawn[s] = render(f, staging[0], back[s]);                                | render 1 reads A-staging, which holds the labels of frame 0
    """)
    void everyFrameMustBeDrawnOnceAndInOrder(String render, String seen) {
        Answers.assertFails(NAME, solution(RENDER, render), seen);
    }

    @Test
    void aSlowFirstHalfFailsOnItsTotalTime() {
        Verdict verdict = Answers.check(NAME, solution(RENDER, RENDER + "\nif (f < FRAMES / 3) wait(drawn[s]);"));
        assertThat(verdict.failures())
                .isNotEmpty()
                .allMatch(failure -> failure.goal().words().startsWith("The total time"));
    }

    @Test
    void aDeadlockFailsAndLeavesTheOtherGoalsUnchecked() {
        Verdict verdict = Answers.check(NAME, solution(UPLOAD, "next_tick();\n" + UPLOAD));
        assertThat(Answers.eventOf(verdict.failures().get(0))).isInstanceOf(HostEvent.Deadlocks.class);
        assertThat(verdict.exercise().goals().stream().skip(1).map(verdict::statusOf))
                .containsOnly(Verdict.Status.UNCHECKED);
    }

    private static String solution(String... changes) {
        return Answers.solution(NAME, changes);
    }
}
