package org.splitswap.runtime.pipeline.host;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.exec.Lane;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.loop.RingPlan;

/** What is slow to make, and so is made once for the warm-up and the run: queues, pinned memory and the parts' counts. */
final class Equipment {
    private record CountsOf(int set, Part part) {}

    private record CountsIn(int staging, CountsOf of) {}

    private record LaneOf(Stage stage, int queue) {}

    final Device device;

    /** How many points the device labels: all of them, or on the model the sample. */
    final int labelled;

    final Staging points;

    /** What a command with nothing to do clears, so that it still has an event. */
    final Buffer scratch;

    private final RingPlan plan;
    private final List<Device.Queue> queues = new ArrayList<>();
    private final Map<LaneOf, Lane> lanes = new HashMap<>();
    private final Map<Integer, Staging> results = new HashMap<>();
    private final Map<CountsIn, Staging> countsOnHost = new HashMap<>();
    private final Map<CountsOf, Buffer> countsOnDevice = new HashMap<>();

    Equipment(RingPlan plan, Device device, int sets) {
        this.plan = plan;
        this.device = device;
        Points onDevice = plan.workload().pointsOn(device.info());
        labelled = onDevice.count();
        points = staging(labelled * Labeller.POINT_BYTES);
        onDevice.writeLocal(plan.workload().atlas().bounds(), points.memory().asFloatBuffer());
        scratch = device.allocate(Integer.BYTES);
        for (int set = 0;
                set
                        < (plan.needs().perFrame() && !plan.needs().sharesOutput()
                                ? sets
                                : plan.needs().stagings());
                set++) {
            results(set);
            if (countsComeBack()) {
                countsOnHost(set, set, Part.WHOLE);
            }
        }
        lane(Stage.RENDER, FrameStage.NO_QUEUE);
    }

    /** The device's queue for one of the loop's. */
    Device.Queue queue(int number) {
        while (queues.size() <= number) {
            queues.add(device.newQueue());
        }
        return queues.get(number);
    }

    /**
     * Where a command runs. A real device gets the loop's own queues. The model has an engine for each stage, which takes
     * commands in the order of issue whatever their queue.
     */
    Lane lane(Stage stage, int queue) {
        return lanes.computeIfAbsent(
                new LaneOf(stage, device.info().isMeasured() ? queue : FrameStage.NO_QUEUE), absent -> {
                    if (stage == Stage.RENDER) {
                        return Lane.worker(stage.lane(), device);
                    }
                    return device.info().isMeasured()
                            ? new Lane(stage.lane(), queue(queue), true)
                            : Lane.stream(stage.lane(), device);
                });
    }

    /** Where a set's labels, or its picture, come back to. */
    Staging results(int set) {
        return results.computeIfAbsent(
                set,
                absent -> staging((plan.settings().readback() ? labelled : Picture.PIXELS) * Labeller.LABEL_BYTES));
    }

    boolean countsComeBack() {
        return plan.settings().readback() && plan.workload().countBytes() > 0;
    }

    Staging countsOnHost(int staging, int set, Part part) {
        return countsOnHost.computeIfAbsent(
                new CountsIn(staging, new CountsOf(set, part)),
                absent -> staging((int) plan.workload().countBytes()));
    }

    /** Parts may be labelled at once, so each counts into a small buffer of its own, and the render adds them up. */
    Buffer countsOnDevice(int set, Part part) {
        return countsOnDevice.computeIfAbsent(
                new CountsOf(set, part),
                absent -> device.allocate(plan.workload().countBytes()));
    }

    private Staging staging(int bytes) {
        return plan.settings().pinned() ? device.pin(bytes) : Staging.pageable(bytes);
    }
}
