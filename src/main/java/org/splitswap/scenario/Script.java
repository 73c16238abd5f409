package org.splitswap.scenario;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.pool.Allocation;
import org.splitswap.pool.BuddyPool;
import org.splitswap.pool.Handle;
import org.splitswap.pool.PoolEvent;
import org.splitswap.pool.PoolLayout;

/** Carries out operations on a pool, and remembers what each name stands for. */
public final class Script {
    private final BuddyPool pool;
    private final Consumer<PoolEvent> listener;
    private final Map<String, Allocation> names = new LinkedHashMap<>();
    private final Set<String> freed = new HashSet<>();

    /** The listener gets the events that are the script's own, not the pool's. */
    public Script(BuddyPool pool, Consumer<PoolEvent> listener) {
        this.pool = pool;
        this.listener = listener;
    }

    /** A script that only checks. Whether a name is in use depends on what fitted, so checking needs a pool. */
    public static Script dryRun(PoolLayout layout) {
        return new Script(new BuddyPool(layout, event -> {}), event -> {});
    }

    /**
     * Carries out one operation.
     *
     * @throws BadInputException if it misuses a name; nothing has changed then
     */
    public void perform(Operation operation) {
        if (operation instanceof Operation.Alloc alloc) {
            if (names.get(alloc.name()) instanceof Handle) {
                throw new BadInputException(alloc.name() + " is already allocated; free it first or use another name");
            }
            names.put(alloc.name(), pool.allocate(alloc.name(), alloc.bytes()));
        } else {
            free(((Operation.Free) operation).name());
        }
    }

    private void free(String name) {
        if (lookUp(name) instanceof Handle handle) {
            pool.free(handle);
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
