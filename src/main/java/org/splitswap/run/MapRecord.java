package org.splitswap.run;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.List;
import java.util.SortedMap;
import org.splitswap.base.Progress;
import org.splitswap.device.DeviceInfo;
import org.splitswap.geo.Atlas;
import org.splitswap.pipeline.FrameResult;
import org.splitswap.pipeline.KernelListing;
import org.splitswap.pipeline.Pipeline;
import org.splitswap.pipeline.Sample;
import org.splitswap.pipeline.Workload;

/** What a pipeline keeps for its map: one fixed sample of the points, and what each frame made of them. */
public final class MapRecord {
    private final Workload workload;
    private final Sample sample;
    private final SortedMap<Integer, FrameResult> frames;
    private final List<KernelListing> kernels;
    private final boolean countsAreEstimates;
    private long checkedLabels;
    private long wrongLabels;

    MapRecord(Workload workload, Pipeline pipeline, int firstFrame, DeviceInfo device) {
        this.workload = workload;
        sample = pipeline.sample();
        frames = pipeline.frames().from(firstFrame);
        kernels = pipeline.kernels();
        countsAreEstimates = !device.isMeasured() && sample.size() < points();
        atlas().outlines(); // built here, so that the first picture does not have to wait
    }

    /** Compares every label that was kept with the Java twin's. */
    void check() {
        for (FrameResult frame : frames.values()) {
            Progress.stopIfCancelled();
            frame.observed().ifPresent(observed -> {
                checkedLabels += sample.size();
                wrongLabels += sample.wrong(observed, frame.pan());
            });
        }
    }

    public Atlas atlas() {
        return workload.atlas();
    }

    /** The number of points in a frame. */
    public int points() {
        return workload.points().count();
    }

    public Sample sample() {
        return sample;
    }

    public List<KernelListing> kernels() {
        return kernels;
    }

    /** Whether labels are features of the atlas, and not cells of a grid. */
    public boolean labelsAreFeatures() {
        return workload.labeller().bins() > 0;
    }

    public String nameOf(int label) {
        return label < 0
                ? "outside"
                : labelsAreFeatures() ? atlas().features().get(label).name() : "cell " + label;
    }

    /** Whether counts were scaled up from the sample. */
    public boolean countsAreEstimates() {
        return countsAreEstimates;
    }

    public FrameResult frame(int frame) {
        return requireNonNull(frames.get(frame));
    }

    /** The sample's labels in a frame: as they were observed or, if those were not kept, recomputed. */
    public IntBuffer labels(FrameResult frame) {
        return frame.observed().orElseGet(() -> sample.expected(frame.pan())).asReadOnlyBuffer();
    }

    public long checkedLabels() {
        return checkedLabels;
    }

    public long wrongLabels() {
        return wrongLabels;
    }
}
