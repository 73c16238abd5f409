package org.splitswap.run;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.splitswap.cluster.Labeller;
import org.splitswap.cluster.Pan;
import org.splitswap.geo.Atlas;
import org.splitswap.pipeline.FrameResult;
import org.splitswap.pipeline.Workload;

/** What a pipeline keeps for its map: one fixed sample of the points, and what each frame made of them. */
public final class MapRecord {
    private final Atlas atlas;
    private final Labeller labeller;
    private final int points;
    private final FloatBuffer sample;
    private final List<FrameResult> frames;
    private final boolean countsAreEstimates;
    private final Map<Pan, IntBuffer> twinLabels = new ConcurrentHashMap<>();
    private long checkedLabels;
    private long wrongLabels;

    /** Compares every label that was kept with the Java twin's. */
    MapRecord(Workload workload, List<FrameResult> frames, boolean onlySampleLabelled) {
        atlas = workload.atlas();
        labeller = workload.labeller();
        points = workload.points().count();
        sample = workload.localSample();
        this.frames = frames;
        countsAreEstimates = onlySampleLabelled && sampleSize() < points;
        for (FrameResult frame : frames) {
            frame.observed().ifPresent(observed -> check(observed, twin(frame.pan())));
        }
        atlas.outlines(); // built here, so that the first picture does not have to wait
    }

    public Atlas atlas() {
        return atlas;
    }

    /** The number of points in a frame. */
    public int points() {
        return points;
    }

    public int sampleSize() {
        return sample.capacity() / 2;
    }

    /** The sample in local coordinates, x and y in turn. */
    public FloatBuffer sample() {
        return sample.asReadOnlyBuffer();
    }

    /** Whether labels are features of the atlas, and not cells of a grid. */
    public boolean labelsAreFeatures() {
        return labeller.bins() > 0;
    }

    /** Whether counts were scaled up from the sample. */
    public boolean countsAreEstimates() {
        return countsAreEstimates;
    }

    public FrameResult frame(int frame) {
        return frames.get(frame);
    }

    /** The sample's labels in a frame: as they were observed or, if those were not kept, recomputed. */
    public IntBuffer labels(FrameResult frame) {
        return frame.observed().orElseGet(() -> twin(frame.pan())).asReadOnlyBuffer();
    }

    public long checkedLabels() {
        return checkedLabels;
    }

    public long wrongLabels() {
        return wrongLabels;
    }

    private void check(IntBuffer observed, IntBuffer expected) {
        checkedLabels += sampleSize();
        wrongLabels += IntStream.range(0, sampleSize())
                .filter(i -> observed.get(i) != expected.get(i))
                .count();
    }

    private IntBuffer twin(Pan pan) {
        return twinLabels.computeIfAbsent(
                pan,
                absent -> IntBuffer.wrap(IntStream.range(0, sampleSize())
                        .map(i -> labeller.label(sample.get(2 * i) + pan.x(), sample.get(2 * i + 1) + pan.y()))
                        .toArray()));
    }
}
