package org.splitswap.run.result;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.Outline;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.runtime.pipeline.map.Workload;

/** What a pipeline keeps for its map: one fixed sample of the points, and what each frame made of them. */
public final class MapResult {
    private final Workload workload;
    private final int points;
    private final Bounds focus;
    private final List<Outline> outlines;
    private final Sample sample;
    private final SortedMap<Integer, FrameResult> frames;
    private final List<KernelListing> kernels;
    private final boolean countsAreEstimates;
    private long checkedLabels;
    private long wrongLabels;

    /** Of the {@code points} in a frame, the workload need only have the sample. */
    public MapResult(
            Workload workload,
            int points,
            Sample sample,
            SortedMap<Integer, FrameResult> frames,
            List<KernelListing> kernels,
            DeviceInfo device) {
        this.workload = workload;
        this.points = points;
        this.sample = sample;
        this.frames = frames;
        this.kernels = kernels;
        countsAreEstimates = !device.isMeasured() && sample.size() < points;
        focus = workload.points() instanceof CityPoints
                ? atlas().bounds()
                : focus(workload.sample().bounds(), atlas().bounds());
        outlines = atlas().outlines(atlas().bounds().longerSide() / focus.longerSide());
    }

    /** Points that take up only a corner of the map get that corner, with room for the pan. */
    private static Bounds focus(Bounds points, Bounds map) {
        double margin = 0.08 * points.longerSide() + 0.01 * map.longerSide();
        Bounds near = new Bounds(
                points.minX() - margin, points.minY() - margin, points.maxX() + margin, points.maxY() + margin);
        return near.longerSide() < map.longerSide() / 2 && map.contains(near.centreX(), near.centreY()) ? near : map;
    }

    /** The part of the atlas that the map shows. */
    public Bounds focus() {
        return focus;
    }

    public List<Outline> outlines() {
        return outlines;
    }

    public Workload workload() {
        return workload;
    }

    public Collection<FrameResult> frames() {
        return Collections.unmodifiableCollection(frames.values());
    }

    /** Compares every label that was kept with the Java twin's. */
    public void check() {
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
        return points;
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

    /** A loop with a hazard may draw any int as a label. */
    public String nameOf(int label) {
        if (label < 0) {
            return "outside";
        }
        if (!labelsAreFeatures()) {
            return "cell " + label;
        }
        return label < atlas().names().size() ? atlas().names().get(label) : "no cluster (label " + label + ")";
    }

    /** Whether counts were scaled up from the sample. */
    public boolean countsAreEstimates() {
        return countsAreEstimates;
    }

    public boolean hasFrame(int frame) {
        return frames.containsKey(frame);
    }

    /** Empty for a frame that was presented without a render, or that a live run has forgotten. */
    public Optional<FrameResult> find(int frame) {
        return Optional.ofNullable(frames.get(frame));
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
