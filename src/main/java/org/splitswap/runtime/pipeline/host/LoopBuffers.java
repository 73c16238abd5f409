package org.splitswap.runtime.pipeline.host;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.splitswap.base.Limits;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.lang.LibraryCall;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.loop.HostCall;
import org.splitswap.runtime.pipeline.loop.RingPlan;

/** Takes a loop's buffers and gives them back. Each joins the next set in turn that has none of its kind. */
final class LoopBuffers {
    /** What was taken since the last command, and the host's time on that and on giving buffers back. */
    record Taken(int fromPool, int fromDriver, long nanos) {
        static final Taken NOTHING = new Taken(0, 0, 0);
    }

    private record Release(LoopBuffer buffer, List<Issued> after, Call call) {}

    private final RingPlan plan;
    private final Device device;
    private final DeviceMemory memory;
    private final DecisionLog log;
    private final List<LoopBuffer> held = new ArrayList<>();
    private final List<Release> releases = new ArrayList<>();
    private final Map<LoopBuffer.Kind, Integer> lastSet = new EnumMap<>(LoopBuffer.Kind.class);
    private int sets;
    private boolean outputIsShared;
    private boolean framesRun;
    private Taken taken = Taken.NOTHING;

    LoopBuffers(RingPlan plan, Device device, DeviceMemory memory, DecisionLog log) {
        this.plan = plan;
        this.device = device;
        this.memory = memory;
        this.log = log;
        sets = plan.sets(memory.pool().view().layout());
    }

    int sets() {
        return sets;
    }

    boolean outputIsShared() {
        return outputIsShared;
    }

    /** Until now each block was a step of its own, and the pool could defragment itself. From now on no block moves. */
    void framesBegin() {
        framesRun = true;
        held.forEach(buffer -> buffer.blocks.values().forEach(memory::bufferOf)); // defragmenting may have undone some
    }

    /** Empty if the pool has no room for it. */
    Optional<LoopBuffer> take(HostCall how, LibraryCall call) {
        LoopBuffer buffer =
                switch (how) {
                    case NEW_INPUT, DRIVER_INPUT -> inNextSet(LoopBuffer.Kind.INPUT, call);
                    case NEW_OUTPUT, DRIVER_OUTPUT -> inNextSet(LoopBuffer.Kind.OUTPUT, call);
                    case SHARED_OUTPUT -> shared(call);
                    default -> inNextSet(LoopBuffer.Kind.STAGING, call);
                };
        held.add(buffer);
        if (buffer.kind == LoopBuffer.Kind.STAGING) {
            return Optional.of(buffer);
        }
        boolean fromDriver = how == HostCall.DRIVER_INPUT || how == HostCall.DRIVER_OUTPUT;
        List<SetBlock.Part> parts = plan.blocks(
                buffer.kind == LoopBuffer.Kind.INPUT ? SetBlock.Part.IN : SetBlock.Part.OUT, outputIsShared);
        long before = device.nowNanos();
        for (SetBlock.Part part : parts) {
            if (fromDriver) {
                buffer.fromDriver.put(part, device.allocate(plan.bytes(part)));
            } else if (!takeBlock(buffer, part)) {
                return Optional.empty();
            }
        }
        tally(fromDriver ? 0 : parts.size(), fromDriver ? parts.size() : 0, before);
        return Optional.of(buffer);
    }

    /** What the frame that is now beginning has paid for new buffers, if it took any. */
    Optional<Taken> takenForFrame() {
        Taken sofar = taken;
        if (sofar.fromPool() + sofar.fromDriver() == 0) {
            return Optional.empty();
        }
        taken = Taken.NOTHING;
        return Optional.of(sofar);
    }

    /** The staging that is next in turn, if a run can have no more sets and none of them is free. */
    Optional<LoopBuffer> stagingInTheWay() {
        List<LoopBuffer> stagings = held.stream()
                .filter(buffer -> buffer.kind == LoopBuffer.Kind.STAGING)
                .toList();
        return stagings.size() < Limits.SETS ? Optional.empty() : Optional.of(stagings.get(0));
    }

    /** The memory goes back once the events are complete and, even where the loop forgot them, its commands are over. */
    void release(LoopBuffer buffer, List<Issued> after, Call call) {
        buffer.releasedAtLine = OptionalInt.of(call.line());
        releases.add(new Release(buffer, after, call));
        giveBackReleased();
    }

    void giveBackReleased() {
        releases.removeIf(release -> release.buffer().givenBack);
        for (Iterator<Release> waiting = releases.iterator(); waiting.hasNext(); ) {
            Release release = waiting.next();
            if (release.buffer().users == 0 && release.after().stream().allMatch(Issued::isOver)) {
                waiting.remove();
                long before = device.nowNanos();
                log.from(release.call(), () -> giveBack(release.buffer()));
                tally(0, 0, before);
            }
        }
    }

    /** The pool had no room. A frame that could not have all its buffers keeps none. */
    void ranOut() {
        if (framesRun) {
            held.stream()
                    .filter(buffer -> !buffer.used && buffer.set != LoopBuffer.NO_SET)
                    .toList()
                    .forEach(this::giveBack);
        }
    }

    /** After the last command. */
    void giveBackAll() {
        framesRun = false;
        List.copyOf(held).forEach(this::giveBack);
    }

    private LoopBuffer shared(LibraryCall call) {
        if (outputIsShared
                || framesRun
                || lastSet.containsKey(LoopBuffer.Kind.INPUT)
                || lastSet.containsKey(LoopBuffer.Kind.OUTPUT)) {
            throw call.fault("shared_output can be called only once, before any other input or output is taken");
        }
        outputIsShared = true;
        return new LoopBuffer(LoopBuffer.Kind.OUTPUT, LoopBuffer.NO_SET, true);
    }

    private LoopBuffer inNextSet(LoopBuffer.Kind kind, LibraryCall call) {
        if (outputIsShared && kind == LoopBuffer.Kind.OUTPUT) {
            throw call.fault(
                    "a loop with a shared output can have no other; take every output from new_output instead");
        }
        BitSet occupied = new BitSet();
        held.stream().filter(buffer -> buffer.kind == kind).forEach(buffer -> occupied.set(buffer.set));
        int set = occupied.nextClearBit(lastSet.getOrDefault(kind, -1) + 1);
        set = set < sets ? set : occupied.nextClearBit(0);
        if (set == Limits.SETS) {
            throw call.fault(
                    "this is %s too many: a loop can hold %s at once, which is the limit on sets. Reuse or release the earlier ones"
                            .formatted(kind.noun, Limits.SETS));
        }
        sets = Math.max(sets, set + 1);
        lastSet.put(kind, set);
        return new LoopBuffer(
                kind,
                set,
                outputIsShared
                        && kind == LoopBuffer.Kind.STAGING
                        && set == 0
                        && plan.needs().stagings() == 1);
    }

    private boolean takeBlock(LoopBuffer buffer, SetBlock.Part part) {
        String name = buffer.set == LoopBuffer.NO_SET ? buffer.name : new SetBlock(buffer.set, part).blockName();
        if (!framesRun) {
            log.newStep();
        }
        Allocation allocation = framesRun
                ? memory.pool().allocate(name, plan.bytes(part))
                : memory.autoDefragPool().allocate(name, plan.bytes(part));
        if (allocation instanceof Handle handle) {
            buffer.blocks.put(part, handle);
            memory.bufferOf(handle); // making the sub-buffer is part of the cost
        }
        return allocation instanceof Handle;
    }

    private void giveBack(LoopBuffer buffer) {
        held.remove(buffer);
        buffer.givenBack = true;
        Buffer.releaseAll(buffer.driverParts.values());
        buffer.fromDriver.values().forEach(Buffer::release);
        for (Handle handle : buffer.blocks.values()) {
            if (framesRun) {
                memory.pool().free(handle);
            } else {
                log.newStep();
                memory.autoDefragPool().free(handle);
            }
        }
        buffer.fromDriver.clear();
        buffer.blocks.clear();
    }

    private void tally(int fromPool, int fromDriver, long sinceNanos) {
        if (framesRun) {
            taken = new Taken(
                    taken.fromPool() + fromPool,
                    taken.fromDriver() + fromDriver,
                    taken.nanos() + device.nowNanos() - sinceNanos);
        }
    }
}
