package org.splitswap.course.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.Progress;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.pipeline.LoopSource;

/** Each bundled exercise, with right and wrong answers that are not its own. */
@Tag("slow")
class BundledExercisesTest {
    static List<String> names() {
        return Exercises.names();
    }

    @ParameterizedTest
    @MethodSource("names")
    void itIsSoundAndHasHintsAndAnExplanation(String name) {
        Exercise exercise = Exercises.bundled(name);
        Exercises.prove(exercise, Answers.RUNNER, Progress.NONE);
        assertThat(exercise.hints()).hasSizeGreaterThanOrEqualTo(3);
        assertThat(exercise.explanation().blocks()).isNotEmpty();
        assertThat(Examples.names()).as("a name opens only one thing").doesNotContain(name);
        assertThat(Lessons.isLesson(Path.of(name))).isFalse();
        assertThat(Path.of("docs/exercises.md")).content().contains("`" + name + "`");
    }

    @Test
    void overlapTakesAQueueForEachSetButNotOneForAll() {
        String perSet = Answers.solution(
                "overlap",
                "int s = f % 2;",
                "int s = f % 2; queue q = s ? uploads : kernels;",
                "upload(uploads",
                "upload(q",
                "compute(kernels",
                "compute(q",
                "readback(readbacks",
                "readback(q");
        Answers.assertPasses("overlap", perSet);
        Answers.assertPasses("overlap", Answers.solution("longest-stage"));
        Answers.assertFails("overlap", Answers.changed(perSet, "s ? uploads : kernels", "uploads"), "10 ms");
        Answers.assertFails("overlap", Answers.solution("overlap", "f % 2", "0", "wait(drawn[s]);", ""), "a race");
    }

    @Test
    void aForgottenWaitIsCuredByASharedQueueButNotBySerialising() {
        String starter = Exercises.bundled("forgotten-wait").starter().text();
        Answers.assertPasses(
                "forgotten-wait",
                Answers.changed(starter, "upload(uploads, f, in[s]);", "upload(uploads, f, in[s]); finish(uploads);"));
        Answers.assertFails("forgotten-wait", Answers.changed(starter, "upload(uploads", "upload(kernels"), "8 ms");
        assertThat(Answers.assertFails("forgotten-wait", starter, "a race on A-in")
                        .shortfall()
                        .lines())
                .containsExactly(14, 15);
    }

    @Test
    void oneOutputIsOrderedByAQueueButMayNotBeDoubled() {
        Answers.assertPasses(
                "one-output",
                Answers.changed(
                        Exercises.bundled("one-output").starter().text(), "readback(readbacks", "readback(kernels"));
        Answers.assertFails("one-output", Answers.solution("overlap"), "2 outputs");
        Answers.assertFails(
                "one-output", Answers.solution("one-output", "sent, back)", "sent, drawn[1 - s])"), "11 ms");
    }

    @Test
    void buffersMayBeReleasedLateButNotEarlyOrNever() {
        Answers.assertPasses(
                "early-release",
                Answers.solution("early-release", "(in, made)", "(in, drawn[s])", "(out, back)", "(out, drawn[s])"));
        Answers.assertFails(
                "early-release",
                Answers.solution("early-release", "(in, made)", "(in, sent)"),
                "a use after release of A-in");
        Answers.assertFails(
                "early-release",
                Answers.solution("early-release", "release(in, made);", "wait(drawn[s]); release(in);"),
                "14 ms");
        assertThat(Answers.check("early-release", Answers.solution("overlap")).passed())
                .isFalse();
        assertThat(Answers.check("early-release", Answers.solution("early-release", "release(in, made);", ""))
                        .passed())
                .isFalse();
    }

    @Test
    void pointsThatStayMustStillArrive() {
        Answers.assertPasses(
                "points-stay", Answers.solution("points-stay", "upload(uploads", "upload(kernels", ", sent)", ")"));
        Answers.assertFails("points-stay", Answers.solution("points-stay", ", sent)", ")"), "a race");
        Answers.assertFails(
                "points-stay", Answers.solution("points-stay", "upload(uploads, 0, in)", "0"), "has not been filled");
    }

    @Test
    void oneCopyEngineNeedsChunksAndAllOfThem() {
        Answers.assertPasses(
                "one-copy-engine",
                new LoopSource.Bundled("stage-by-stage").text().replace("CHUNKS", "2"));
        Answers.assertFails("one-copy-engine", new LoopSource.Bundled("serial").text(), "13 ms");
        Answers.assertFails(
                "one-copy-engine", Answers.solution("one-copy-engine", "c < CHUNKS", "c < 2"), "has not been filled");
    }

    @Test
    void sixtyHertzNeedsAThirdStagingAndEveryFramePresented() {
        Answers.assertPasses(
                "sixty-hertz", new LoopSource.Bundled("swap-chain").text().replace("SETS", "3"));
        Answers.assertPasses(
                "sixty-hertz",
                Answers.solution("sixty-hertz", "f, in[s]", "f, in[0]", "drawn);", "drawn); wait(made);"));
        Answers.assertFails("sixty-hertz", Answers.solution("sixty-hertz", "N 3", "N 4"), "4 ");
        Answers.assertFails(
                "sixty-hertz",
                Answers.solution("sixty-hertz", "present(f, staging[s], drawn)", "drawn"),
                "frame 0 is never presented");
        Answers.assertFails(
                "sixty-hertz",
                Answers.solution(
                        "sixty-hertz",
                        "event drawn = render(f, staging[s], back);",
                        "",
                        "staging[s], drawn);",
                        "staging[s], back); render(f, staging[s], back);"),
                "presented before it has been drawn");
        Answers.assertFails("sixty-hertz", Answers.solution("sixty-hertz", "N 3", "N 1"), "a deadlock");
    }

    @Test
    void halfFreeWantsARefusalOfThatSize() {
        Answers.assertPasses(
                "half-free",
                "16 x alloc b 40K\n"
                        + IntStream.of(2, 3, 6, 7, 10, 11, 14, 15)
                                .mapToObj(n -> "free b" + n + "\n")
                                .collect(Collectors.joining())
                        + "alloc big 128K");
        Answers.assertFails("half-free", "alloc A 512K\nalloc X 2M", "2M");
        Answers.assertFails("half-free", "alloc X 128K", "no request is refused");
    }

    @Test
    void makeRoomWantsBuddies() {
        Answers.assertPasses("make-room", "free H\nfree G\nalloc X 200K");
        Answers.assertFails("make-room", "free A\nfree B\nfree C\nalloc X 256K", "3");
        assertThat(Answers.check("make-room", "free C\nfree D\ndefrag\nalloc X 256K")
                        .passed())
                .isFalse();
        assertThat(Answers.check("make-room", "free G\nrealloc H 1\nfree A\nalloc X 256K")
                        .passed())
                .isFalse();
    }
}
