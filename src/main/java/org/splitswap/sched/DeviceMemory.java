package org.splitswap.sched;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.splitswap.device.Buffer;
import org.splitswap.device.Device;
import org.splitswap.pool.Block;
import org.splitswap.pool.BuddyPool;
import org.splitswap.pool.Extent;
import org.splitswap.pool.Handle;
import org.splitswap.pool.PoolEvent;
import org.splitswap.pool.PoolLayout;

/** A pool with a device behind it: each root is one buffer, and each block is a sub-buffer of its root. */
public final class DeviceMemory {
    private final Device device;
    private final BuddyPool pool;
    private final Map<Extent, Buffer> roots = new HashMap<>();
    private final Map<Handle, Buffer> slices = new HashMap<>();

    public DeviceMemory(PoolLayout layout, Device device, Logbook log) {
        this.device = device;
        pool = new BuddyPool(layout, event -> {
            log.record(event);
            follow(layout, event);
        });
    }

    public BuddyPool pool() {
        return pool;
    }

    /** The bytes that were asked for under a handle, where they lie now. */
    public Buffer bufferOf(Handle handle) {
        return slices.computeIfAbsent(handle, absent -> {
            Block block = pool.block(handle);
            Extent root = pool.state().layout().rootAt(block.offset());
            return rootBuffer(root).slice(block.offset() - root.offset(), block.requested());
        });
    }

    private void follow(PoolLayout layout, PoolEvent event) {
        if (event instanceof PoolEvent.Allocate allocate) {
            rootBuffer(layout.rootAt(allocate.block().offset()));
        } else if (event instanceof PoolEvent.Free free) {
            Optional.ofNullable(slices.remove(free.block().handle())).ifPresent(Buffer::release);
        }
    }

    /** A root gets its memory when it is first used, so a large pool costs only what a scenario takes of it. */
    private Buffer rootBuffer(Extent root) {
        return roots.computeIfAbsent(root, absent -> device.allocate(root.size()));
    }
}
