package org.splitswap.runtime.geo;

import java.util.function.IntUnaryOperator;

/** Some of a larger set of points. */
record PickedPoints(Points all, int count, IntUnaryOperator pick) implements Points {
    @Override
    public double x(int index) {
        return all.x(pick.applyAsInt(index));
    }

    @Override
    public double y(int index) {
        return all.y(pick.applyAsInt(index));
    }
}
