package org.splitswap.runtime.pipeline;

import java.util.Comparator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.splitswap.base.Times;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.pipeline.map.Workload;

/** A time for each stage, in nanoseconds. */
public record StageTimes(long upload, long compute, long readback, long render) {
    /** Times for which each number of sets behaves differently. */
    public static final StageTimes TEXTBOOK =
            new StageTimes(3 * Times.MILLISECOND, 5 * Times.MILLISECOND, 2 * Times.MILLISECOND, 4 * Times.MILLISECOND);

    public static StageTimes of(ToLongFunction<Stage> time) {
        return new StageTimes(
                time.applyAsLong(Stage.UPLOAD),
                time.applyAsLong(Stage.COMPUTE),
                time.applyAsLong(Stage.READBACK),
                time.applyAsLong(Stage.RENDER));
    }

    /** How long each stage of a workload takes by the model's cost table. */
    public static StageTimes modelled(Workload workload) {
        return new StageTimes(
                CostTable.UPLOAD_BYTE.nanosFor(workload.pointBytes()),
                workload.labeller().modelNanos(workload.points().count()),
                CostTable.READBACK_BYTE.nanosFor(workload.labelBytes() + workload.countBytes()),
                CostTable.DRAWN_POINT.nanosFor(workload.sample().count()));
    }

    public long nanos(Stage stage) {
        return switch (stage) {
            case UPLOAD -> upload;
            case COMPUTE -> compute;
            case READBACK -> readback;
            case RENDER -> render;
        };
    }

    public long sum() {
        return upload + compute + readback + render;
    }

    public Stage longest() {
        return Stream.of(Stage.values())
                .max(Comparator.comparingLong(this::nanos))
                .orElseThrow();
    }

    /** The mean gap between frames, if nothing but these stages takes time. */
    long periodNanos(int sets) {
        return Math.max(nanos(longest()), sum() / sets);
    }
}
