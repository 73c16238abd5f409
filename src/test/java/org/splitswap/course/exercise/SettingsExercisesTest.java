package org.splitswap.course.exercise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.course.exercise.answer.EditedAnswer;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.Policy;

/** Answers that are a scenario's settings. */
class SettingsExercisesTest {
    private static Exercise exercise(String starter, String goals, String solution, String... cases) {
        return ExerciseReader.parse(
                "# Settings\n\nChoose.\n\n## Starter\n```yaml\n" + starter + "\n```\n## Goals\n" + goals
                        + "\n## Solution\n```yaml\n" + solution + "\n```\n"
                        + IntStream.range(0, cases.length)
                                .mapToObj(i -> "## Case " + i + "\n```yaml\n" + cases[i] + "\n```\n")
                                .collect(Collectors.joining()),
                Path.of("own.md"));
    }

    @Test
    void oneChoiceOfLanesAndPolicyReachesTheCriticalPath() {
        Exercise exercise = Exercises.bundled("shortest-schedule");
        List<String> passing = Stream.of(Policy.values())
                .flatMap(policy -> Stream.of(
                                "streams: 0\nworkers: 2",
                                "streams: 1\nworkers: 1",
                                "streams: 2\nworkers: 0",
                                "streams: 1\nworkers: 3")
                        .map(lanes -> "policy: " + Keywords.of(policy) + "\n" + lanes))
                .filter(answer -> Answers.check(exercise, answer).passed())
                .toList();
        assertThat(passing).containsExactly("policy: critical-path\nstreams: 1\nworkers: 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"least-loaded", "shortest-first"})
    void aLateScheduleOpensWhereTheCriticalPathLosesMost(String policy) {
        Verdict.Failure late = Answers.assertFails(
                "shortest-schedule", "scheduler: {policy: " + policy + ", streams: 1, workers: 1}", "21 ms");
        assertThat(late.shortfall().wanted()).isEqualTo("at most 16 ms");
        assertThat(Answers.eventOf(late))
                .isInstanceOfSatisfying(
                        GraphEvent.Place.class,
                        place -> assertThat(place.task().name()).isEqualTo("index"));
    }

    @Test
    void aPoolMustHoldItsPeakOfBlocks() {
        Answers.assertPasses("size-a-pool", "Size: 446464\npool.min-block: 4 KB");
        assertThat(Answers.eventOf(Answers.assertFails("size-a-pool", "pool: {size: 432K, min-block: 4K}", "1")))
                .isInstanceOf(PoolEvent.OutOfMemory.class);
        assertThat(Answers.assertFails("size-a-pool", "pool: {size: 436K, min-block: 1K}", "1K")
                        .shortfall()
                        .wanted())
                .isEqualTo("more");
        for (String served : List.of("pool: {size: 440K, min-block: 8K}", "size: 576K")) {
            assertThat(Answers.check("size-a-pool", served).failures())
                    .extracting(failure -> failure.goal().words())
                    .containsExactly("The pool is no larger than it has to be");
        }
    }

    @Test
    void aMistakeHasTheAnswersLine() {
        assertThat(Answers.assertFails(
                                "size-a-pool",
                                "pool:\n  size: 436K\n  allocator: best-fit",
                                "'pool.allocator' is not one of the settings that may change: pool.size, pool.min-block")
                        .shortfall()
                        .lines())
                .containsExactly(3);
        assertThat(Answers.assertFails("size-a-pool", "pool:\n  size: 436K\n  min-block: 3K", "power of two")
                        .shortfall()
                        .lines())
                .containsExactly(3);
        assertThat(Answers.assertFails("size-a-pool", "\nsize: default", "need a pool with a size")
                        .shortfall()
                        .lines())
                .containsExactly(2);
        Answers.assertFails("size-a-pool", "size: 1M\npool: {size: 2M}", "given twice");
        Answers.assertFails("size-a-pool", "436K", "must hold names");
        Answers.assertFails("size-a-pool", "", "is empty");
    }

    @Test
    void aSavedScenarioIsAnAnswerIfNothingElseIsChanged() {
        Exercise exercise = Exercises.bundled("size-a-pool");
        String saved = ScenarioWriter.write(exercise.kind()
                .complete(
                        exercise.cases().get(0).scenario(),
                        Submission.typed(exercise.solution().text())));
        Answers.assertPasses("size-a-pool", saved);
        Answers.assertFails(
                "size-a-pool",
                Answers.changed(saved, "boxes 28K", "boxes 2K"),
                "only 'size' and 'min-block' may differ");
    }

    @Test
    void anotherAllocatorLeavesTheKeysOfTheOldOneAside() {
        String steps = "pool: {size: 1M, min-block: 64K}\nsteps: [alloc A 300K, alloc B 300K, alloc C 300K]";
        Exercise exercise = exercise(
                "pool: {allocator: buddy}",
                "- failures is 0\n- waste at most 1%\n- allocator is first-fit, next-fit or best-fit",
                "allocator: best-fit",
                steps,
                steps.replace("300K", "310K"));
        Exercises.prove(exercise, Answers.RUNNER, Progress.NONE);
        assertThat(Answers.check(exercise, "allocator: arena").failures())
                .extracting(failure -> failure.shortfall().words())
                .containsOnly("Seen: arena. Wanted: first-fit, next-fit or best-fit.");

        Scenario given = exercise.cases().get(1).scenario();
        EditedAnswer kind = (EditedAnswer) exercise.kind();
        assertThat(kind.answerIn(given.withAllocator(AllocatorKind.NEXT_FIT), given))
                .contains("pool.allocator: next-fit\n");
        assertThat(kind.answerIn(given, given)).contains("pool.allocator: buddy\n");
        assertThat(kind.answerIn(given.withPool(given.pool().withSize(OptionalLong.of(2 * Sizes.M))), given))
                .isEmpty();
    }

    @Test
    void aPipelinesSetsAndDisplayCanBeAskedFor() {
        Exercise exercise = exercise(
                "pipeline: {sets: 2, display: {mode: mailbox}}",
                "- no hazard\n- frame-rate at least 49\n- sets at most 3",
                "sets: 3\nmode: fifo",
                "pipeline: {frames: 40, points: 1000, stage-times: {upload: 0ms, compute: 20ms, readback: 0ms}}");
        assertThat(Answers.check(exercise, "sets: 3\nmode: fifo").passed()).isTrue();
        assertThat(Answers.check(exercise, "mode: fifo").failures())
                .extracting(failure -> failure.shortfall().seen())
                .containsExactly("30");
    }

    @Test
    void aTaskGoesByItsNameAndMustGetItsMemory() {
        String tasks =
                "pool: {size: 1M}\nscheduler: {streams: 1, workers: 1}\ntasks: [{name: a.1, device: cpu, time: 2ms}, {name: B, device: cpu, time: 1ms}, {name: c, device: gpu, time: 3ms, memory: 1M, after: [B]}]";
        Exercise exercise = exercise(
                "pool: {size: 1M}\ntasks: [{name: a.1, priority: 0}, {name: B, priority: 0}]",
                "- makespan at most 4ms",
                "tasks: [{name: B, priority: 1}]",
                tasks);
        Exercises.prove(exercise, Answers.RUNNER, Progress.NONE);
        assertThat(Answers.check(exercise, "a.1.priority: -1").passed()).isTrue();
        assertThat(Answers.check(exercise, "size: 512K")
                        .statusOf(exercise.goals().get(0)))
                .isEqualTo(Verdict.Status.FAILED);
        assertThatThrownBy(() -> exercise("tasks: [{name: d, priority: 0}]", "- makespan at most 4ms", "{}", tasks))
                .hasMessage("own.md:7: there is no task 'd'");
        assertThatThrownBy(() -> exercise("scheduler: {polisy: gpu-first}", "- makespan at most 4ms", "{}", tasks))
                .hasMessageContaining("own.md:7: unknown key 'polisy'");
    }

    @Test
    void aKindOfLaneThatTheStarterLacksKeepsItsTimes() {
        String tasks = "tasks: [{name: a, time: {cpu: 9ms, gpu: 1ms}}]";
        String starter = "scheduler: {streams: 0}";
        Exercises.prove(
                exercise(starter, "- makespan at most 1ms", "streams: 1", tasks), Answers.RUNNER, Progress.NONE);
        assertThatThrownBy(() -> exercise(starter, "- makespan at most 1ms", "streams: 1", starter + "\n" + tasks))
                .hasMessageContaining("give each case a stream and a worker");
    }
}
