package org.splitswap.run.into;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.TracedLaunch;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.cluster.KernelCheck;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.pipeline.map.Workload;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LaunchRunner;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** Makes the launch run that lies behind a compute span, or behind a point of the map. It needs no device. */
public final class StepInto {
    /** For a span, the busiest work-group is sought among at most so many. */
    private static final int MOST_SURVEYED = 16;

    /** And among fewer where they are slow: about this much of the model's time, which is a second of the interpreter's. */
    private static final long SURVEYED_NANOS = 400 * Times.MICROSECOND;

    /** The branch of {@code polygons.cl} at which a point's fate shows. */
    private static final String DECIDES = "if (found[k] < OUTSIDE)";

    private final Run from;
    private final ComputeLaunch of;
    private final LaunchSpec spec;
    private final Launch launch;
    private final Progress progress;

    private StepInto(Run from, ComputeLaunch of, Progress progress) {
        this.from = from;
        this.of = of;
        this.progress = progress;
        progress.report("Preparing the points", Progress.UNKNOWN);
        spec = of.spec();
        launch = spec.toLaunch();
    }

    public static SteppedInto of(Run run, StepTarget target, Progress progress) {
        Compute compute = Compute.of(run, target, progress);
        if (target.point().isPresent()) {
            return new StepInto(run, ComputeLaunch.of(compute), progress)
                    .atPoint(target.point().getAsInt());
        }
        return run.map()
                .flatMap(MapResult::own)
                .flatMap(own -> atProblem(run, compute, own.check(), progress))
                .orElseGet(() -> new StepInto(run, ComputeLaunch.of(compute), progress).atBusiest());
    }

    /** A problem is shown in the launch that the check made: that of the sample, here at this compute's pan. */
    private static Optional<SteppedInto> atProblem(Run run, Compute compute, KernelCheck check, Progress progress) {
        if (check.problems().isEmpty()) {
            return Optional.empty();
        }
        StepInto step =
                new StepInto(run, new ComputeLaunch(compute, compute.points() > Workload.SAMPLE_POINTS), progress);
        return LaunchRunner.run(step.launch).problems().stream().findFirst().map(problem -> {
            Run traced = step.trace(problem.item());
            int cursor = traced.trace()
                    .next(Trace.START, WarpEvent.Found.class::isInstance)
                    .orElse(Trace.START);
            return new SteppedInto(
                    traced,
                    cursor,
                    compute,
                    step.of.sampled(),
                    SteppedInto.Reason.PROBLEM,
                    0,
                    problem.item(),
                    Optional.empty(),
                    List.of());
        });
    }

    private SteppedInto atPoint(int point) {
        int place = of.placeOf(point);
        return survey(LaunchRunner.Groups.only(place / of.pointsPerGroup()), OptionalInt.of(place));
    }

    private SteppedInto atBusiest() {
        long affordable = SURVEYED_NANOS / of.compute().workload().labeller().modelNanos(of.pointsPerGroup());
        int groups = (int) Math.max(
                1, Math.min(affordable, Math.min(MOST_SURVEYED, launch.range().groups())));
        return survey(new LaunchRunner.Groups(0, groups), OptionalInt.empty());
    }

    private SteppedInto survey(LaunchRunner.Groups groups, OptionalInt wanted) {
        WorkSurvey survey = new WorkSurvey(launch, of.compute().kernel() instanceof KernelKind);
        LaunchResult result = LaunchRunner.run(launch, groups, survey, progress);
        IntBuffer labels = requireNonNull(
                        result.buffers().get(launch.arguments().get(1).name()))
                .bytes()
                .asIntBuffer();
        WorkSurvey.Group group = Collections.max(survey.groups, Comparator.comparingLong(each -> each.statements));
        Optional<PointWork> busiest = group.points.values().stream().max(PointWork.ORDER);
        Optional<PointWork> followed =
                wanted.isPresent() ? Optional.ofNullable(group.points.get(wanted.getAsInt())) : busiest;
        int place = followed.map(PointWork::place).orElse(wanted.orElse(group.index * of.pointsPerGroup()));
        int item = followed.map(PointWork::item).orElse(of.itemOf(place));
        Points points = of.points();
        Function<PointWork, SteppedInto.Point> point = work -> new SteppedInto.Point(
                of.pointAt(work.place()),
                points.x(work.place()),
                points.y(work.place()),
                labels.get(work.place()),
                work);
        Run traced = trace(item);
        return new SteppedInto(
                traced,
                arrival(traced.trace(), item, place),
                of.compute(),
                of.sampled(),
                wanted.isPresent() ? SteppedInto.Reason.POINT : SteppedInto.Reason.BUSIEST,
                survey.groups.size(),
                item,
                followed.map(point),
                group.points.values().stream().map(point).toList());
    }

    private Run trace(int item) {
        String title =
                "%s: inside %s".formatted(from.scenario().title(), of.compute().name());
        return TracedLaunch.run(Scenario.ofLaunch(title, spec.withItem(item)), launch, progress);
    }

    /** The end of the step in which {@code polygons.cl} decides about the point or, in any other kernel, of the warp's first. */
    private int arrival(Trace<RunState> trace, int item, int place) {
        int warp = launch.range().nthOf(item) / launch.range().warp();
        int line = of.compute().kernel() == KernelKind.POLYGONS ? WorkSurvey.lineOf(DECIDES, launch) : 0;
        return IntStream.range(0, trace.size())
                .filter(index -> trace.get(index).event() instanceof WarpEvent.Statement statement
                        && statement.warp() == warp
                        && (line == 0 || statement.line() == line))
                .skip(place % of.pointsPerGroup() / of.groupSize())
                .map(index -> trace.endOfStep(trace.stepAt(index)))
                .findFirst()
                .orElse(Trace.START);
    }
}
