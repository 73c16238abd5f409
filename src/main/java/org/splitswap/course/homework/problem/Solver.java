package org.splitswap.course.homework.problem;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.TaskSpec;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.sched.TaskGraph;

/** Makes problems of scenarios, by running them on the model. */
public record Solver(Runner runner) {
    /** The data of a pipeline whose times are stated changes no time, so it may as well be quick to run. */
    private static final WorkloadSpec FEW_POINTS =
            WorkloadSpec.DEFAULT.withKernel(KernelKind.GRID).withPoints(new WorkloadSpec.Generated(1_000));

    /** A sheet gives no pool, so a loop that takes ever more sets must not run out of it. */
    private static final PoolSpec ROOM_FOR_EVERY_SET = PoolSpec.DEFAULT.withSize(OptionalLong.of(64 * Sizes.M));

    /** Enough that two are drawn even where most are skipped. */
    private static final int MOST_FRAMES = 24;

    public Run run(Scenario scenario) {
        return runner.run(scenario, DeviceChoice.MODEL, Progress.NONE);
    }

    public Problem solve(ProblemKind kind, Scenario written) {
        Scenario scenario = stated(kind, written);
        Sheet sheet =
                switch (kind) {
                    case POOL -> new PoolSheet(run(scenario));
                    case FITS -> FitSheet.of(scenario, this);
                    case PIPELINE -> PipelineSheet.of(scenario, this);
                    case STREAMS -> StreamSheet.of(scenario, this);
                    case TASKS -> new TaskSheet(run(scenario));
                };
        return new Problem(
                scenario, code(written), sheet.statement(), sheet.scratch(), namedApart(sheet.asks()), sheet.working());
    }

    /**
     * The scenario as a sheet states it, so that the key follows from the sheet's own numbers: work that the cost table
     * would time has that time written out, and nothing else takes any. What no sheet could state is refused.
     */
    public Scenario stated(ProblemKind kind, Scenario scenario) {
        return switch (kind) {
            case POOL, FITS -> {
                Sheet.requireAtMost(
                        kind == ProblemKind.POOL ? PoolSheet.MOST_STEPS : FitSheet.MOST_STEPS,
                        scenario.stepsFromEmpty().size(),
                        "step",
                        scenario);
                yield scenario.snapshot().isPresent() ? scenario.replayedIn(scenario.pool()) : scenario;
            }
            case PIPELINE -> {
                PipelineSheet.requireStatable(scenario);
                yield withStageTimes(scenario.withRing(ring -> ring.frames = Math.min(ring.frames, MOST_FRAMES)));
            }
            case STREAMS -> {
                StreamSheet.requireStatable(scenario);
                yield withStageTimes(scenario.withRing(ring -> ring.frames = 1));
            }
            case TASKS -> {
                Sheet.requireAtMost(
                        TaskSheet.MOST_TASKS,
                        scenario.tasks().orElseThrow().tasks().size(),
                        "task",
                        scenario);
                yield withTaskTimes(scenario);
            }
        };
    }

    private Scenario withStageTimes(Scenario scenario) {
        RingSettings ring = scenario.ring().orElseThrow();
        StageTimes times = ring.modelTimes().orElseGet(() -> {
            StageTimes seen = run(scenario)
                    .timeline()
                    .stats()
                    .orElseThrow(() -> Sheet.refusal(
                            scenario, "this pipeline draws no frame, so it has no times; give it 'stage-times'"))
                    .stages();
            return StageTimes.of(stage -> rounded(seen.nanos(stage), seen.nanos(seen.longest())));
        });
        return scenario.withSteps(List.of())
                .withPool(ring.fault() == Fault.NO_BACKPRESSURE ? ROOM_FOR_EVERY_SET : PoolSpec.DEFAULT)
                .withPipeline(new PipelineSpec(FEW_POINTS, ring.with(draft -> draft.stageTimes = Optional.of(times))));
    }

    private Scenario withTaskTimes(Scenario scenario) {
        List<TaskSpec> written = scenario.tasks().orElseThrow().tasks();
        if (written.stream().allMatch(task -> task.cluster().isEmpty())) {
            return scenario;
        }
        TaskGraph graph = run(scenario).tasks().orElseThrow().graph();
        long longest = TaskSheet.longestNanos(graph);
        return scenario.withTasks(IntStream.range(0, written.size())
                .mapToObj(index -> new TaskSpec(
                        graph.task(index).withTimes(nanos -> rounded(nanos, longest)),
                        Optional.empty(),
                        written.get(index).fails()))
                .toList());
    }

    /** To the last decimal that an answer has, but never to nothing. */
    private static long rounded(long nanos, long longest) {
        long grain = Math.max(1, Times.unitFor(longest) / 100);
        return nanos == 0 ? 0 : Math.max(1, (nanos + grain / 2) / grain) * grain;
    }

    /** A block that is asked for twice, or blocks named a and A, would otherwise share a column. */
    private static List<Ask> namedApart(List<Ask> asks) {
        Set<String> taken = new HashSet<>();
        List<Ask> apart = new ArrayList<>();
        for (Ask ask : asks) {
            List<Answer> answers = new ArrayList<>();
            for (Answer answer : ask.answers()) {
                String name = answer.name();
                for (int count = 2; !taken.add(Answer.plain(name)); count++) {
                    name = answer.name() + "-" + count;
                }
                answers.add(answer.named(name));
            }
            if (!answers.isEmpty()) {
                apart.add(new Ask(ask.text(), ask.ifNone(), List.copyOf(answers)));
            }
        }
        return List.copyOf(apart);
    }

    private static String code(Scenario scenario) {
        return UUID.nameUUIDFromBytes(ScenarioWriter.write(scenario).getBytes(UTF_8))
                .toString()
                .substring(0, 6)
                .toUpperCase(Locale.ROOT);
    }
}
