package org.splitswap.run.into;

import java.util.Optional;
import java.util.OptionalInt;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.sched.TaskRef;

/**
 * What to step into: a frame of a pipeline, or a task that clusters.
 *
 * @param part of a frame that is labelled in parts; with none, the point's or else the first
 * @param point its index among all the points; with none, a telling one is chosen
 */
public record StepTarget(Optional<String> task, int frame, OptionalInt part, OptionalInt point) {
    public static StepTarget ofPoint(int frame, int point) {
        return new StepTarget(Optional.empty(), frame, OptionalInt.empty(), OptionalInt.of(point));
    }

    /** A live run keeps only its last frames. */
    public static int firstFrame(Run run) {
        return run.map()
                .flatMap(map -> map.frames().stream().findFirst())
                .map(FrameResult::frame)
                .orElse(0);
    }

    /** The kernel of a span, if it runs one that labels points. */
    public static Optional<StepTarget> ofSpan(Subject subject, Run run) {
        if (subject instanceof FrameStage stage && stage.stage() == Stage.COMPUTE) {
            return Optional.of(new StepTarget(
                    Optional.empty(), stage.frame(), OptionalInt.of(stage.part().index()), OptionalInt.empty()));
        }
        return subject instanceof TaskRef task && clusterOf(task.name(), run).isPresent()
                ? Optional.of(new StepTarget(Optional.of(task.name()), 0, OptionalInt.empty(), OptionalInt.empty()))
                : Optional.empty();
    }

    public StepTarget withPoint(int index) {
        return new StepTarget(task, frame, part, OptionalInt.of(index));
    }

    static Optional<WorkloadSpec> clusterOf(String task, Run run) {
        return run.scenario().tasks().stream()
                .flatMap(tasks -> tasks.tasks().stream())
                .filter(spec -> spec.node().name().equals(task))
                .flatMap(spec -> spec.cluster().stream())
                .findFirst();
    }
}
