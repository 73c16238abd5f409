package org.splitswap.course.exercise.goal;

import org.splitswap.base.Counts;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** The facts of a launch that a goal can bound. All are modelled counts, and the same on every machine. */
enum Cost {
    SECTORS("number of sectors touched", "sector"),
    BANK_WAYS("number of ways of any bank conflict", "way"),
    ACTIVE_SHARE("active share of the lanes", ""),
    GLOBAL_ATOMICS("number of atomics on global memory", "atomic"),
    LOCAL_ATOMICS("number of atomics on local memory", "atomic"),
    BARRIERS("number of barriers passed", "barrier"),
    STEPS("number of steps", "step"),
    STEPS_OF_ONE_WARP("number of steps of any one warp", "step");

    private final String noun;
    private final String thing;

    Cost(String noun, String thing) {
        this.noun = noun;
        this.thing = thing;
    }

    /** What a sentence calls it, after "the". */
    String noun() {
        return noun;
    }

    String format(double value) {
        return this == ACTIVE_SHARE ? Counts.percent(value) : Counts.of(Math.round(value), thing);
    }

    /** Whether it is a total, which grows with the launch. */
    boolean isSum() {
        return this != BANK_WAYS && this != ACTIVE_SHARE && this != STEPS_OF_ONE_WARP;
    }

    /** How well an event shows this cost; 0 if not at all. */
    int weightOf(Event event, GroupState group) {
        if (event instanceof WarpEvent.Access access) {
            Space space = group.regions().get(access.region()).space();
            return switch (this) {
                case SECTORS ->
                    space == Space.GLOBAL ? access.coverage().sectors().size() : 0;
                case BANK_WAYS -> space == Space.LOCAL ? access.coverage().bankWays() : 0;
                case GLOBAL_ATOMICS, LOCAL_ATOMICS ->
                    isAtomicOf(access.kind(), space) ? access.touches().size() : 0;
                default -> 0;
            };
        }
        if (event instanceof WarpEvent.Statement statement) {
            return switch (this) {
                case ACTIVE_SHARE -> group.group().range().warp() - Long.bitCount(statement.active());
                case STEPS, STEPS_OF_ONE_WARP -> 1 + group.group().range().warp() - Long.bitCount(statement.active());
                default -> 0;
            };
        }
        return this == BARRIERS && event instanceof WarpEvent.Release ? 1 : 0;
    }

    boolean isAtomicOf(Observer.Access access, Space space) {
        return access == Observer.Access.ATOMIC
                && ((this == GLOBAL_ATOMICS && space == Space.GLOBAL)
                        || (this == LOCAL_ATOMICS && space == Space.LOCAL));
    }
}
