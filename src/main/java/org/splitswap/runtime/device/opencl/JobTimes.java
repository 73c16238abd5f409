package org.splitswap.runtime.device.opencl;

import java.util.List;
import java.util.function.Supplier;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceException;

/**
 * Turns a job's profiling stamps into times on the host's clock. Some drivers now and then stamp a command as ending before
 * it began. The host's own clock then times that job, unless it happens so often that nothing could be trusted.
 */
final class JobTimes {
    /** Reversed stamps are tolerated for this many jobs, and one more in every hundred. */
    private static final int TOLERATED = 3;

    /** Aligning takes one more call to the driver, and in this time the clocks drift apart by less than that lasts. */
    private static final long ALIGNED_FOR_NANOS = Times.MILLISECOND;

    /**
     * What is known of a job that has ended.
     *
     * @param queued its first enqueue call, whose stamp is read only if it is wanted
     * @param seenNanos when the host saw it end
     */
    record Stamps(Supplier<DeviceClock.Bracket> queued, long start, long end, long seenNanos) {}

    private final String deviceName;
    private final DeviceClock clock;
    private long jobs;
    private long reversed;
    private long alignedUntilNanos = Long.MIN_VALUE;

    JobTimes(String deviceName, DeviceClock clock) {
        this.deviceName = deviceName;
        this.clock = clock;
    }

    Device.Completion completion(Device.Submission job, Stamps stamps) {
        jobs++;
        if (stamps.start() <= stamps.end()) {
            if (stamps.seenNanos() >= alignedUntilNanos) {
                clock.align(stamps.queued().get());
                alignedUntilNanos = stamps.seenNanos() + ALIGNED_FOR_NANOS;
            }
            return new Device.Completion(job, clock.toHost(stamps.start()), clock.toHost(stamps.end()));
        }
        if (++reversed > TOLERATED + jobs / 100) {
            throw new DeviceException(
                    deviceName + " keeps saying that jobs ended before they began, and so cannot be timed");
        }
        // The executor moves this start on to the end of whatever the job waited for.
        return new Device.Completion(job, stamps.queued().get().hostAfter(), stamps.seenNanos());
    }

    List<String> notes() {
        return reversed == 0
                ? List.of()
                : List.of("The driver gave an end before the start for %s, which the host's clock timed instead."
                        .formatted(Counts.of(reversed, "job")));
    }
}
