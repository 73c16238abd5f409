package org.splitswap.runtime.lang.vm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One call of a routine, by all the lanes that made it. A frame that has returned is kept for the next call. */
final class Frame {
    static final long NOT_RUNNING = Long.MIN_VALUE;

    final Routine routine;

    /** By register, then by lane. */
    final long[][] registers;

    /** Sets of lanes: those that wait at each join, and those in which a variable has a value. */
    final long[] slots;

    final @Nullable MemoryObject[] objects;

    /** For each loop, the step at which it began. */
    final long[] loopStarts;

    /** For each loop, the most steps that it has taken and still ended. */
    final long[] longestRuns;

    Routine.Site site;
    int resumeAt;

    /** The caller's registers for the result, or null if it makes no use of one. */
    int @Nullable [] results;

    /** The caller while it runs, and the next spare frame afterwards. */
    @Nullable
    Frame next;

    Frame(Routine routine, int width) {
        this.routine = routine;
        registers = new long[routine.registers][width];
        routine.constants.forEach((bits, register) -> Arrays.fill(registers[register], bits));
        slots = new long[routine.slots];
        objects = new MemoryObject[routine.objects];
        loopStarts = new long[routine.loops.size()];
        Arrays.fill(loopStarts, NOT_RUNNING);
        longestRuns = new long[loopStarts.length];
        site = new Routine.Site(routine.place, null);
    }

    /** About what it takes of the Java heap. */
    static long bytes(Routine routine, int width) {
        return Long.BYTES
                * (routine.registers * (width + 3L) + routine.slots + routine.objects + 2L * routine.loops.size());
    }
}
