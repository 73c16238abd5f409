package org.splitswap.run.into;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.runtime.pipeline.map.Workload;

/**
 * One launch of a labelling kernel, as a run made it.
 *
 * @param name such as "compute 3", or the task's
 * @param workload with all the points or, from a saved run, perhaps only their sample
 * @param points how many there are in all
 * @param share those that this launch labels
 */
public record Compute(String name, KernelChoice kernel, Workload workload, int points, Part.Share share, Pan pan) {
    /** Refuses a frame, a part, a task or a point that the run does not have. */
    public static Compute of(Run run, StepTarget target, Progress progress) {
        Compute compute = target.task().isPresent() ? ofTask(run, target.task().get(), progress) : ofFrame(run, target);
        if (target.point().isPresent() && !holds(compute.share, target.point().getAsInt())) {
            throw new BadInputException("%s has no point %s; it labels points %s to %s"
                    .formatted(
                            compute.name,
                            Counts.format(target.point().getAsInt()),
                            Counts.format(compute.share.first()),
                            Counts.format(compute.share.first() + compute.share.count() - 1L)));
        }
        return compute;
    }

    /** Which of all the points is drawn nearest to a place, given in the map's own coordinates. */
    public int pointNear(double x, double y) {
        Sample sample = new Sample(workload, true);
        Bounds bounds = workload.atlas().bounds();
        return Points.sampleIndex(sample.nearest(bounds.localX(x), bounds.localY(y), pan), sample.size(), points);
    }

    private static Compute ofTask(Run run, String task, Progress progress) {
        WorkloadSpec spec = StepTarget.clusterOf(task, run)
                .orElseThrow(() -> new BadInputException(
                        "this run has no task '%s' that clusters, and so no kernel of that name to step into"
                                .formatted(task)));
        Workload workload = spec.load(progress, note -> {});
        int points = workload.points().count();
        return new Compute(task, spec.kernel(), workload, points, new Part.Share(0, points), Pan.NONE);
    }

    private static Compute ofFrame(Run run, StepTarget target) {
        MapResult map = run.map()
                .orElseThrow(() ->
                        new BadInputException("only a pipeline's frame, or a task that clusters, can be stepped into"));
        List<FrameStage> all = run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream())
                .map(Span::what)
                .flatMap(work -> work instanceof FrameStage stage && stage.stage() == Stage.COMPUTE
                        ? Stream.of(stage)
                        : Stream.empty())
                .sorted(Comparator.comparingInt(FrameStage::frame)
                        .thenComparingInt(stage -> stage.part().index()))
                .toList();
        List<FrameStage> parts =
                all.stream().filter(stage -> stage.frame() == target.frame()).toList();
        if (parts.isEmpty()) {
            throw new BadInputException("no kernel ran for frame " + target.frame()
                    + (all.isEmpty()
                            ? ", or for any other"
                            : "; the first that had one is frame %s, and the last frame %s"
                                    .formatted(
                                            all.get(0).frame(),
                                            all.get(all.size() - 1).frame())));
        }
        List<FrameStage> asked = parts.stream()
                .filter(stage -> target.part().orElse(stage.part().index())
                        == stage.part().index())
                .toList();
        if (asked.isEmpty()) {
            throw new BadInputException("frame %s has no part %s; it was labelled in %s, counted from 0"
                    .formatted(target.frame(), target.part().getAsInt(), Counts.of(parts.size(), "part")));
        }
        Function<FrameStage, Part.Share> share = stage -> stage.part().share(map.points(), run.device());
        FrameStage stage = asked.stream()
                .filter(each -> holds(
                        share.apply(each),
                        target.point().orElse(share.apply(each).first())))
                .findFirst()
                .orElse(asked.get(0));
        if (share.apply(stage).count() == 0) {
            throw new BadInputException(stage.name() + " has no points, so no kernel ran for it");
        }
        PipelineSpec pipeline = run.scenario().pipeline().orElseThrow();
        Pan pan = map.find(stage.frame())
                .map(FrameResult::pan)
                .orElse(
                        pipeline.ring().pan()
                                ? Pan.ofFrame(stage.frame(), map.atlas().bounds())
                                : Pan.NONE);
        return new Compute(
                stage.name(), pipeline.workload().kernel(), map.workload(), map.points(), share.apply(stage), pan);
    }

    private static boolean holds(Part.Share share, int point) {
        return point >= share.first() && point - share.first() < share.count();
    }
}
