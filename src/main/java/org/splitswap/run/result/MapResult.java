package org.splitswap.run.result;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.Outline;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.OwnKernelResult;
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
    private final Optional<OwnKernelResult> own;
    private long checkedLabels;
    private long wrongLabels;

    /** Of the {@code points} in a frame, the workload need only have the sample. */
    public MapResult(
            Workload workload,
            int points,
            Sample sample,
            SortedMap<Integer, FrameResult> frames,
            List<KernelListing> kernels,
            DeviceInfo device,
            Optional<OwnKernelResult> own) {
        this.own = own;
        this.workload = workload;
        this.points = points;
        this.sample = sample;
        this.frames = frames;
        this.kernels = kernels;
        countsAreEstimates = (!device.isMeasured() || own.isPresent()) && sample.size() < points;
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

    /** Present if the kernel is the user's own. */
    public Optional<OwnKernelResult> own() {
        return own;
    }

    /** Whether a label that is not the twin's is a wrong one. */
    private boolean isComparable() {
        return own.map(OwnKernelResult::comparable).orElse(true);
    }

    /** Compares every label that was kept with the twin's. The interpreter is slower than Java, so it takes only one path of pans. */
    public void check() {
        Set<Pan> pans = new HashSet<>();
        for (FrameResult frame : frames.values()) {
            Progress.stopIfCancelled();
            boolean affordable = own.isEmpty() || pans.size() < Pan.PATH_FRAMES || pans.contains(frame.pan());
            if (frame.observed().isPresent() && isComparable() && affordable) {
                pans.add(frame.pan());
                noteChecked(sample.size(), sample.wrong(frame.observed().get(), frame.pan()));
            }
        }
    }

    public void noteChecked(long checked, long wrong) {
        checkedLabels += checked;
        wrongLabels += wrong;
    }

    /** A frame's labels, the commonest first. No kernel counts those of the user's own, so they come from the sample. */
    public List<FrameResult.Count> counts(FrameResult frame) {
        if (own.isEmpty()) {
            return frame.largest();
        }
        IntBuffer labels = labels(frame);
        return IntStream.range(0, sample.size())
                .mapToObj(labels::get)
                .collect(Collectors.groupingBy(label -> label, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> new FrameResult.Count(
                        count.getKey(), Math.round((double) count.getValue() * points / sample.size())))
                .sorted(Comparator.comparingLong(FrameResult.Count::points).reversed())
                .toList();
    }

    /** The last frame whose labels were kept. */
    public Optional<FrameResult> lastObserved() {
        return frames.values().stream()
                .filter(frame -> frame.observed().isPresent())
                .reduce((earlier, later) -> later);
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

    /** Whether labels are features of the atlas, and not cells of a grid or the user's own numbers. */
    public boolean labelsAreFeatures() {
        return workload.labeller().bins() > 0;
    }

    /** A loop with a hazard may draw any int as a label. */
    public String nameOf(int label) {
        if (own.isPresent()) {
            return "label " + label;
        }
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
