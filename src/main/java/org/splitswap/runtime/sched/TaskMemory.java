package org.splitswap.runtime.sched;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.TaskExecutor;
import org.splitswap.runtime.exec.Ticket;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.Move;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent.Trigger;

/** Lends tasks their memory, and defragments beside them. While blocks move, nothing is allocated. */
final class TaskMemory {
    private final DeviceMemory memory;
    private final Allocator<?> pool;
    private final TaskExecutor executor;
    private final Map<String, Handle> reserved = new HashMap<>();
    private final Map<String, TaskRef> turns = new HashMap<>();
    private final Deque<Move> moves = new ArrayDeque<>();
    private final Map<String, Ticket> lastUsers = new HashMap<>();

    /** By the largest block size of a range of sizes: the task whose end last made room for those, if any has. */
    private final NavigableMap<Long, Optional<Ticket>> roomMakers = new TreeMap<>();

    private boolean freedSinceCheck;

    TaskMemory(DeviceMemory memory, TaskExecutor executor) {
        this.memory = memory;
        this.executor = executor;
        pool = memory.pool();
        if (memory.autoDefragPool().defragmentsItself()) {
            memory.copyLane(); // now, because warming it up needs the device to itself
        }
        pool.view().blocks().stream()
                .filter(Block::reserved)
                .forEach(block -> reserved.put(block.name(), block.handle()));
    }

    boolean has(GraphTask.Need need) {
        if (need instanceof GraphTask.FromPool own) {
            return moves.isEmpty() && pool.wouldFit(own.bytes());
        }
        return !(need instanceof GraphTask.Reserved shared && turns.containsKey(shared.block()));
    }

    /** Why a need cannot be met now. */
    GraphEvent.Shortage shortage(GraphTask.Need need) {
        if (need instanceof GraphTask.Reserved shared) {
            return new GraphEvent.InUse(requireNonNull(turns.get(shared.block())));
        }
        return moves.isEmpty() ? new GraphEvent.PoolFull(noFit(need)) : new GraphEvent.Defragmenting();
    }

    NoFit noFit(GraphTask.Need need) {
        return pool.explainNoFit(((GraphTask.FromPool) need).bytes());
    }

    /** Meets a need that {@link #has} allows. The block is held, so that it cannot move under the task. */
    Optional<Handle> take(TaskRef task, GraphTask.Need need) {
        if (need instanceof GraphTask.Reserved shared) {
            turns.put(shared.block(), task);
            return Optional.of(requireNonNull(reserved.get(shared.block())));
        }
        if (need instanceof GraphTask.FromPool own) {
            Handle handle = (Handle) pool.allocate(task.name(), own.bytes());
            pool.hold(handle);
            return Optional.of(handle);
        }
        return Optional.empty();
    }

    void giveBack(Handle handle, Ticket ended) {
        if (pool.block(handle).reserved()) {
            turns.remove(pool.block(handle).name());
            lastUsers.put(pool.block(handle).name(), ended);
        } else {
            long largestBefore = pool.view().largestFree();
            pool.release(handle);
            pool.free(handle);
            creditRoomAbove(largestBefore, ended);
            freedSinceCheck = true;
        }
    }

    /** The task whose end last made it possible to meet a need. Others may have given back too little, or more since. */
    Optional<Ticket> relief(GraphTask.Need need) {
        if (need instanceof GraphTask.FromPool own) {
            return roomMakerFor(pool.view().blockSizeFor(own.bytes()));
        }
        return need instanceof GraphTask.Reserved shared
                ? Optional.ofNullable(lastUsers.get(shared.block()))
                : Optional.empty();
    }

    void defragmentIfPastThreshold() {
        memory.autoDefragPool().requireUnmadeMovesWithinLimit();
        if (freedSinceCheck
                && moves.isEmpty()
                && memory.autoDefragPool().isPastThreshold()
                && pool.defragmenter().orElseThrow().plan().gains()) {
            defragment(Trigger.THRESHOLD);
        }
        freedSinceCheck &= !moves.isEmpty();
    }

    void defragmentIfItCures(GraphTask.Need need) {
        if (moves.isEmpty()
                && need instanceof GraphTask.FromPool
                && !has(need)
                && memory.autoDefragPool().wouldCure(noFit(need))) {
            defragment(Trigger.SCATTERED);
        }
    }

    boolean isDefragmenting() {
        return !moves.isEmpty();
    }

    void copyEnded(Ticket copy) {
        memory.copyEnded();
        pool.defragmenter().orElseThrow().commit(moves.remove());
        creditRoomAbove(0, copy); // no block of any size was to be had while it moved
        copyNext();
    }

    /** Gives up every move but the one that is being copied. The pool is valid after any move. */
    void stopDefragmenting() {
        while (moves.size() > 1) {
            moves.removeLast();
        }
    }

    private void creditRoomAbove(long blockSize, Ticket ended) {
        long largest = pool.view().largestFree();
        if (largest > blockSize) {
            roomMakers.put(blockSize, roomMakerFor(blockSize));
            roomMakers.subMap(blockSize, false, largest, true).clear();
            roomMakers.put(largest, Optional.of(ended));
        }
    }

    private Optional<Ticket> roomMakerFor(long blockSize) {
        return Optional.ofNullable(roomMakers.ceilingEntry(blockSize)).flatMap(Map.Entry::getValue);
    }

    private void defragment(Trigger trigger) {
        moves.addAll(pool.defragmenter().orElseThrow().announce(trigger).moves());
        copyNext();
    }

    private void copyNext() {
        if (!moves.isEmpty()) {
            executor.add(memory.copyTask(Copier.Copy.of(moves.element())));
        }
    }
}
