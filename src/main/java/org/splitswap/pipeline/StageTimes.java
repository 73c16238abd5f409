package org.splitswap.pipeline;

import java.util.Comparator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A time for each stage, in nanoseconds. */
public record StageTimes(long upload, long compute, long readback, long render) {
    public static StageTimes of(ToLongFunction<Stage> time) {
        return new StageTimes(
                time.applyAsLong(Stage.UPLOAD),
                time.applyAsLong(Stage.COMPUTE),
                time.applyAsLong(Stage.READBACK),
                time.applyAsLong(Stage.RENDER));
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
}
