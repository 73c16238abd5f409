package org.splitswap.pipeline;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.device.Device;
import org.splitswap.pool.Handle;
import org.splitswap.sched.DeviceMemory;
import org.splitswap.sched.Logbook;
import org.splitswap.sched.TaskExecutor;

/** A pipeline from start to end: take the blocks, run the frames, give the blocks back. */
public final class Pipeline {
    /** The rehearsal goes on for this long, or for the frames below, whichever comes first. */
    private static final long REHEARSAL_NANOS = 200 * Times.MILLISECOND;

    private static final int MOST_REHEARSED_FRAMES = 200;

    private final Device device;
    private final DeviceMemory memory;
    private final Logbook log;
    private final Workload workload;
    private final RingSettings settings;
    private final List<Handle> taken = new ArrayList<>();

    public Pipeline(Device device, DeviceMemory memory, Logbook log, Workload workload, RingSettings settings) {
        this.device = device;
        this.memory = memory;
        this.log = log;
        this.workload = workload;
        this.settings = settings;
    }

    /** The frames that were drawn: none if the blocks did not fit, in which case the run ends at that event. */
    public List<FrameResult> run(Progress progress) {
        Optional<Handle> index = take(SetBlock.INDEX, workload.indexBytes());
        if (index.isEmpty() && workload.indexBytes() > 0) {
            return List.of();
        }
        List<Map<SetBlock.Part, Handle>> sets = new ArrayList<>();
        for (int set = 0; set < settings.sets(); set++) {
            Map<SetBlock.Part, Handle> blocks = new EnumMap<>(SetBlock.Part.class);
            for (SetBlock.Part part : SetBlock.Part.values()) {
                take(new SetBlock(set, part).name(), workload.bytes(part))
                        .ifPresent(handle -> blocks.put(part, handle));
                if (!blocks.containsKey(part) && workload.bytes(part) > 0) {
                    return List.of();
                }
            }
            sets.add(blocks);
        }
        progress.report("Building the kernels", Progress.UNKNOWN);
        workload.labeller().kernels().forEach(device::build);
        progress.report("Preparing the points", Progress.UNKNOWN);
        FrameWork work = new FrameWork(device, memory, workload, settings, index, sets);
        if (device.info().isMeasured()) {
            progress.report("Warming up", Progress.UNKNOWN);
            rehearse(work);
        }
        log.newStep();
        new FrameRing(
                        new TaskExecutor(device, log),
                        work,
                        settings.sets(),
                        settings.frames(),
                        share -> progress.report("Running frames", share))
                .run();
        for (Handle handle : taken) {
            log.newStep();
            memory.keeper().free(handle);
        }
        return work.takeResults();
    }

    /** A block, or nothing if none is needed or none fits. */
    private Optional<Handle> take(String name, long bytes) {
        log.newStep();
        if (bytes > 0 && memory.keeper().allocate(name, bytes) instanceof Handle handle) {
            taken.add(handle);
            return Optional.of(handle);
        }
        return Optional.empty();
    }

    /**
     * Runs unrecorded frames through every set. First launches, first touches of memory and cold Java code each cost
     * more than a whole frame on a GPU, and would be all that a short run measured.
     */
    private void rehearse(FrameWork work) {
        int frames = settings.sets() + 1;
        long deadline = 0;
        for (int done = 0;
                done == 0 || (done < MOST_REHEARSED_FRAMES && System.nanoTime() - deadline < 0);
                done += frames) {

            new FrameRing(new TaskExecutor(device, Logbook.unread()), work, settings.sets(), frames, share -> {}).run();
            work.takeResults();
            deadline = done == 0 ? System.nanoTime() + REHEARSAL_NANOS : deadline;
        }
    }
}
