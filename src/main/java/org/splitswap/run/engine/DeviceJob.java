package org.splitswap.run.engine;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.Backend;

/**
 * A whole piece of work for one device. On a real device it is done in the worker process, so it can write itself and its
 * result as bytes. Nothing crosses while it is being timed.
 *
 * @param <T> its result
 */
public interface DeviceJob<T> {
    /** Opens the device, does the work on the calling thread, and closes the device again. */
    T runOn(Backend backend, Progress progress);

    void write(DataOutputStream out) throws IOException;

    void writeResult(T result, DataOutputStream out) throws IOException;

    T readResult(DataInputStream in) throws IOException;

    /** Whoever watches and steers it, if it runs live. */
    default Optional<Watcher<T>> watcher() {
        return Optional.empty();
    }

    /** A kernel that a user wrote, which may crash the worker or never end. */
    record UsersKernel(boolean onlySampled) {}

    /** Present if the job runs such a kernel. */
    default Optional<UsersKernel> usersKernel() {
        return Optional.empty();
    }
}
