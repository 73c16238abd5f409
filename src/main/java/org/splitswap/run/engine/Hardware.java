package org.splitswap.run.engine;

import java.util.List;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceListing;

/** Where real devices are found and used: in the worker process, or in this one. */
public interface Hardware {
    /**
     * What a search found.
     *
     * @param problems a clause, with no full stop, for each driver or device that cannot be used
     * @param failed whether the search itself broke down, so that there may be devices after all
     */
    record Inventory(List<DeviceListing> devices, List<String> problems, boolean failed) {}

    /** May take long the first time. Interrupting the thread cancels the wait. */
    Inventory search();

    /** Does a job on the device with this number in the inventory. Interrupting the thread cancels it. */
    <T> T perform(int device, DeviceJob<T> job, Progress progress);

    /** Back ends in the calling process, which one driver's crash takes down with it. */
    record InThisProcess(List<Backend> backends, List<String> problems) implements Hardware {
        @Override
        public Inventory search() {
            return new Inventory(backends.stream().map(Backend::listing).toList(), problems, false);
        }

        @Override
        public <T> T perform(int device, DeviceJob<T> job, Progress progress) {
            return job.runOn(backends.get(device), progress);
        }
    }
}
