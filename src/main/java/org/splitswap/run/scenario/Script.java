package org.splitswap.run.scenario;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.pools.Allocators;

/** Carries out operations on a pool, and remembers what each name stands for. */
public final class Script {
    private final AutoDefragPool autoDefragPool;
    private final Consumer<PoolEvent> listener;
    private final Map<String, Allocation> names = new LinkedHashMap<>();
    private final Set<String> freed = new HashSet<>();

    /** The listener gets the events that are the script's own, not the pool's. */
    public Script(AutoDefragPool autoDefragPool, Consumer<PoolEvent> listener) {
        this.autoDefragPool = autoDefragPool;
        this.listener = listener;
    }

    /** A script on a pool with nothing behind it. */
    public static Script dryRun(PoolLayout layout, OptionalDouble autoDefrag) {
        return new Script(
                new AutoDefragPool(Allocators.create(layout, event -> {}), autoDefrag, Copier.NONE), event -> {});
    }

    /**
     * Carries out one operation. Returns false if it ran out of memory.
     *
     * @throws BadInputException if it misuses a name, or the pool is past a limit; nothing has changed then
     */
    public boolean perform(Operation operation) {
        autoDefragPool.requireUnmadeMovesWithinLimit();
        if (operation instanceof Operation.Request request) {
            return request(request) instanceof Handle;
        }
        if (operation instanceof Operation.Free free) {
            free(free.name());
        } else if (operation instanceof Operation.EmptyCache) {
            if (!autoDefragPool.pool().emptyCache()) {
                listener.accept(new PoolEvent.NotOffered(PoolEvent.Service.EMPTY_CACHE));
            }
        } else if (autoDefragPool.pool().defragmenter().isPresent()) {
            autoDefragPool.defragment(PoolEvent.Trigger.BY_HAND);
        } else {
            listener.accept(new PoolEvent.NotOffered(PoolEvent.Service.DEFRAG));
        }
        return true;
    }

    /**
     * The same for an operation in the pool that it was written for. Elsewhere, a name that asks again may have failed in
     * that pool and not in this one. Here, asking again while it has its block is a mistake.
     */
    public boolean performAsWritten(Operation operation) {
        if (operation instanceof Operation.Request request && isRepeat(request)) {
            throw new BadInputException(request.name()
                    + (request.verb() == Operation.Verb.REALLOC
                            ? " is reserved, so it cannot be resized"
                            : " is already allocated; free it first or use another name"));
        }
        return perform(operation);
    }

    /** Whether a name has asked for memory, and has not been freed since. */
    public boolean knows(String name) {
        return names.containsKey(name);
    }

    /** The names of the blocks that are reserved now. */
    public Set<String> reserved() {
        return autoDefragPool.pool().view().blocks().stream()
                .filter(Block::reserved)
                .map(Block::name)
                .collect(Collectors.toSet());
    }

    private boolean isRepeat(Operation.Request request) {
        return names.get(request.name()) instanceof Handle handle
                && (request.verb() != Operation.Verb.REALLOC
                        || autoDefragPool.pool().block(handle).reserved());
    }

    private Allocation request(Operation.Request request) {
        String name = request.name();
        if (isRepeat(request)) {
            listener.accept(new PoolEvent.AlreadyAllocated(name));
            return lookUp(name);
        }
        if (request.verb() == Operation.Verb.REALLOC && lookUp(name) instanceof Handle handle) {
            return autoDefragPool.resize(handle, request.bytes());
        }
        // As in C, reallocating what was never allocated is allocating.
        Allocation given = autoDefragPool.allocate(
                new BlockRequest(name, request.bytes(), request.verb() == Operation.Verb.RESERVE, request.stream()));
        names.put(name, given);
        return given;
    }

    private void free(String name) {
        if (lookUp(name) instanceof Handle handle) {
            autoDefragPool.free(handle);
        } else {
            listener.accept(new PoolEvent.NothingToFree(name));
        }
        names.remove(name);
        freed.add(name);
    }

    private Allocation lookUp(String name) {
        Allocation allocation = names.get(name);
        if (allocation != null) {
            return allocation;
        }
        if (freed.contains(name)) {
            throw new BadInputException(name + " has already been freed");
        }
        String hint = Stream.of(name.toUpperCase(Locale.ROOT), name.toLowerCase(Locale.ROOT))
                .filter(names::containsKey)
                .map(other -> "; names keep their case, so did you mean " + other + "?")
                .findFirst()
                .orElse("");
        throw new BadInputException("nothing named " + name + " has been allocated" + hint);
    }
}
