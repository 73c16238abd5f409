package org.splitswap.pipeline;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Sizes;
import org.splitswap.cluster.Labeller;
import org.splitswap.cluster.Pan;
import org.splitswap.geo.Bounds;
import org.splitswap.geo.Points;

/** The host's work for a frame: it takes the counts and draws the sample's labels into a picture. */
final class Renderer {
    private static final int PICTURE_WIDTH = 1024;
    private static final int PICTURE_HEIGHT = 512;
    private static final int LARGEST_KEPT = 5;

    /** Observed labels are kept up to this size. Later frames are recomputed when they are looked at. */
    private static final long OBSERVED_BYTES = 64 * Sizes.M;

    private final int[] picture = new int[PICTURE_WIDTH * PICTURE_HEIGHT];
    private final List<FrameResult> results = new ArrayList<>();
    private final Workload workload;
    private final FloatBuffer sample;
    private final int[] sampleIndices;
    private final double pointsPerLabel;

    /** For frames of {@code labelled} points: all of the workload's, or only its sample. */
    Renderer(Workload workload, int labelled) {
        this.workload = workload;
        sample = workload.localSample();
        int size = workload.sample().count();
        sampleIndices = IntStream.range(0, size)
                .map(i -> Points.sampleIndex(i, size, labelled))
                .toArray();
        pointsPerLabel = (double) workload.points().count() / labelled;
    }

    void render(int frame, Pan pan, IntBuffer labels, IntBuffer counts) {
        int[] seen = new int[sampleIndices.length];
        for (int i = 0; i < seen.length; i++) {
            seen[i] = labels.get(sampleIndices[i]);
        }
        draw(seen, pan);
        boolean keep = (results.size() + 1L) * seen.length * Labeller.LABEL_BYTES <= OBSERVED_BYTES;
        results.add(new FrameResult(
                frame, pan, largest(counts), keep ? Optional.of(IntBuffer.wrap(seen)) : Optional.empty()));
    }

    /** Hands over the frames so far, and forgets them. */
    List<FrameResult> takeResults() {
        List<FrameResult> taken = List.copyOf(results);
        results.clear();
        return taken;
    }

    private void draw(int[] labels, Pan pan) {
        Bounds bounds = workload.atlas().bounds();
        float scale = (float) Math.min(PICTURE_WIDTH / bounds.width(), PICTURE_HEIGHT / bounds.height());
        Arrays.fill(picture, 0);
        for (int i = 0; i < labels.length; i++) {
            int x = (int) ((sample.get(2 * i) + pan.x()) * scale) + PICTURE_WIDTH / 2;
            int y = (int) ((sample.get(2 * i + 1) + pan.y()) * scale) + PICTURE_HEIGHT / 2;
            if (x >= 0 && x < PICTURE_WIDTH && y >= 0 && y < PICTURE_HEIGHT) {
                picture[y * PICTURE_WIDTH + x] = labels[i] + 2; // 0 is no point, and 1 is outside
            }
        }
    }

    private List<FrameResult.Count> largest(IntBuffer counts) {
        List<FrameResult.Count> largest = new ArrayList<>();
        for (int bin = 1; bin < counts.capacity(); bin++) {
            long points = Math.round(counts.get(bin) * pointsPerLabel);
            int place = largest.size();
            while (place > 0 && largest.get(place - 1).points() < points) {
                place--;
            }
            if (points > 0 && place < LARGEST_KEPT) {
                largest.add(place, new FrameResult.Count(bin - 1, points));
                largest.subList(Math.min(LARGEST_KEPT, largest.size()), largest.size())
                        .clear();
            }
        }
        return List.copyOf(largest);
    }
}
