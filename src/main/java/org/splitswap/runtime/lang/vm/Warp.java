package org.splitswap.runtime.lang.vm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.base.Progress;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.WorkItemQuery;

/**
 * Up to 64 lanes that run one program in lock-step. A host loop is a warp of one lane.
 *
 * <p>A register holds one value for each lane, and the <i>mask</i> has a bit for each lane that is active. Where
 * lanes disagree, those that must wait are parked in a <i>slot</i> of the frame, until the others reach its join:
 *
 * <pre>
 *   if (id &lt; 2)      mask 1100   parked 0011
 *       a();         mask 1100
 *   else             mask 0011   parked 1100
 *       b();         mask 0011
 *   (join)           mask 1111
 * </pre>
 *
 * Break, continue, return and case park lanes in the same way. When no lane is left, the warp jumps to the next
 * join. All its state is in these fields and frames, and none on Java's stack, so it can pause anywhere.
 */
public final class Warp {
    public static final int MOST_LANES = Long.SIZE;

    /** Says where each lane stands in the launch. */
    @FunctionalInterface
    public interface WorkItems {
        long answer(WorkItemQuery query, long dimension, int lane);
    }

    private static final Pause FINISHED = new Pause.Finished();

    /** Cancellation is looked for once in so many instructions: about a millisecond. */
    private static final int BETWEEN_CHECKS = 1 << 16;

    /** Once an instruction has been fetched, each further lane costs little. */
    private static final int LANES_PER_STEP = 4;

    /** What the checkers take for one lane's access to shared memory, and for a fault. */
    private static final int CHECK_STEPS = 4;

    final Executable executable;
    final Memory memory;
    final Steps steps;
    final Observer observer;
    final int width;
    private final @Nullable Frame[] spareFrames;

    Frame frame;
    long[][] registers;
    Instruction[] code;
    int next;
    long mask;
    WorkItems workItems = (query, dimension, lane) -> 0;

    @Nullable
    Pause pause;

    int answerRegister;

    @Nullable
    Debugger debugger;

    private int firstItem;
    private long launched;
    private int depth;
    private Place place = Place.START;
    private BitSet linesRun = new BitSet();

    public Warp(Executable executable, Memory memory, Steps steps, Observer observer, int width) {
        this.executable = executable;
        this.memory = memory;
        this.steps = steps;
        this.observer = observer;
        this.width = width;
        spareFrames = new Frame[executable.routineCount()];
        frame = new Frame(new Routine(0, Place.START), width);
        registers = frame.registers;
        code = frame.routine.code;
    }

    /** Gets the first lanes ready to run a function, all with the same arguments: one value for each component. */
    public void start(ProgramFunction entry, long[] arguments, int first, int lanes, WorkItems items) {
        firstItem = first;
        workItems = items;
        start(executable.routine(entry), lanes);
        for (int i = 0; i < arguments.length; i++) {
            Arrays.fill(registers[frame.routine.parameters[i]], arguments[i]);
        }
    }

    void start(Routine routine, int lanes) {
        launched = -1L >>> (Long.SIZE - lanes);
        mask = launched;
        enter(routine, routine.place);
    }

    /** Runs to the next pause. After a {@link LaneFault} the warp is of no further use. */
    public Pause run() {
        if (depth == 0) {
            return FINISHED;
        }
        pause = null;
        int untilCheck = 0;
        while (true) {
            if (--untilCheck < 0) {
                untilCheck = BETWEEN_CHECKS;
                Progress.stopIfCancelled();
            }
            if (steps.left <= 0) {
                throw steps.ranOut(frames(), place, firstLane());
            }
            steps.left -= 1 + Long.bitCount(mask) / LANES_PER_STEP;
            code[next++].run(this);
            if (pause != null) {
                return pause;
            }
        }
    }

    /** Gives the result of the library call at which the warp has paused. */
    public void answer(long value) {
        registers[answerRegister][0] = value;
    }

    public long activeLanes() {
        return mask;
    }

    /** The number, within its work-group, of the item in lane 0. */
    public int firstItem() {
        return firstItem;
    }

    public Memory memory() {
        return memory;
    }

    public WorkItems workItems() {
        return workItems;
    }

    /** The lines on which a statement has started since this was last asked. */
    public BitSet takeLinesRun() {
        BitSet lines = linesRun;
        linesRun = new BitSet();
        return lines;
    }

    /** The first that is active. */
    public int firstLane() {
        return Long.numberOfTrailingZeros(mask == 0 ? launched : mask);
    }

    void reach(Place statement) {
        place = statement;
        noteLine(statement);
        observer.statement(this, statement);
    }

    void access(Observer.Access access, Place at, long[] pointers, int bytes) {
        if (memory.objectOf(pointers[firstLane()]).space() != Space.PRIVATE) {
            steps.charge((long) Long.bitCount(mask) * (CHECK_STEPS + bytes / Integer.BYTES));
        }
        observer.access(this, access, at, pointers, bytes);
    }

    void fault(LaneFault fault) {
        steps.charge(CHECK_STEPS);
        observer.fault(this, fault);
    }

    void wrote(int lane) {
        if (debugger != null) {
            debugger.listener.wrote(lane);
        }
    }

    void noteLine(Place at) {
        linesRun.set(at.line());
    }

    void enter(Routine routine, Place call) {
        if (++depth > CodeLimits.CALL_DEPTH) {
            throw new LaneFault(
                    LaneFault.Kind.ENDLESS,
                    firstLane(),
                    call,
                    "this call of '%s' is past the limit of %s calls inside each other; check that the recursion ends"
                            .formatted(executable.nameOf(routine), Counts.format(CodeLimits.CALL_DEPTH)));
        }
        Frame callee = spareFrames[routine.index];
        if (callee == null) {
            memory.reserve(Frame.bytes(routine, width), call, "this call");
            callee = new Frame(routine, width);
        }
        spareFrames[routine.index] = callee.next;
        callee.next = frame;
        callee.resumeAt = 0;
        frame.resumeAt = next;
        switchTo(callee);
    }

    void leave() {
        Frame callee = frame;
        switchTo(requireNonNull(callee.next));
        callee.next = spareFrames[callee.routine.index];
        spareFrames[callee.routine.index] = callee;
        pause = --depth == 0 ? FINISHED : null;
    }

    private void switchTo(Frame other) {
        frame = other;
        registers = other.registers;
        code = other.routine.code;
        next = other.resumeAt;
    }

    void pauseAtBarrier(Place barrier, int fences) {
        observer.barrier(this, barrier, fences);
        if (mask != launched) {
            throw barrierMissed(barrier, Long.numberOfTrailingZeros(launched & ~mask));
        }
        List<Place> calls = new ArrayList<>();
        for (Frame caller = requireNonNull(frame.next); caller.next != null; caller = caller.next) {
            calls.add(caller.site.place());
        }
        steps.charge(CHECK_STEPS + calls.size());
        pause = new Pause.AtBarrier(barrier, calls);
    }

    public static LaneFault barrierMissed(Place barrier, int lane) {
        return new LaneFault(
                LaneFault.Kind.BARRIER_DIVERGENCE,
                lane,
                barrier,
                "others of its work-group wait at this barrier, but it does not come here with them");
    }

    /** The calls that are under way, the outermost first. */
    List<Frame> frames() {
        List<Frame> frames = new ArrayList<>();
        for (Frame call = frame; call.next != null; call = call.next) {
            frames.add(call);
        }
        Collections.reverse(frames);
        return frames;
    }
}
