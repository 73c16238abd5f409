package org.splitswap.runtime.pipeline.map;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.geo.Points;

/** The host's work for a frame: it takes the counts and draws the sample's labels into a picture. */
public final class Renderer {
    private static final int LARGEST_KEPT = 5;

    private final int[] pixels = new int[Picture.PIXELS];
    private final Map<Pan, int[]> lastSeen = new HashMap<>();
    private final int[] seen;
    private final Sample sample;

    private final int[] sampleIndices;
    private final double pointsPerLabel;

    /** For frames of {@code labelled} points: all of the workload's, or only its sample. */
    public Renderer(Workload workload, Sample sample, int labelled) {
        this.sample = sample;
        seen = new int[sample.size()];

        sampleIndices = IntStream.range(0, sample.size())
                .map(i -> Points.sampleIndex(i, sample.size(), labelled))
                .toArray();
        pointsPerLabel = (double) workload.points().count() / labelled;
    }

    /** {@code results} are a label for each point or, where a kernel has drawn it already, the picture. There are {@code counts} for each part that was labelled by itself. */
    public synchronized FrameResult render(int frame, Pan pan, IntBuffer results, List<IntBuffer> counts) {
        if (sample.isFromPicture()) {
            Picture.readLabels(results, sample.pixelsAt(pan), seen);
            return new FrameResult(frame, pan, List.of(), Optional.of(copyOfSeen(pan)));
        }
        for (int i = 0; i < seen.length; i++) {
            seen[i] = results.get(sampleIndices[i]);
        }
        sample.draw(IntBuffer.wrap(seen), pan, pixels);
        return new FrameResult(frame, pan, largest(counts), Optional.of(copyOfSeen(pan)));
    }

    /** The pan goes round, so most frames can share an earlier one's labels. Fresh memory for each would double a render's time. */
    private IntBuffer copyOfSeen(Pan pan) {
        if (lastSeen.size() > Sample.PANS_REMEMBERED) {
            lastSeen.clear();
        }
        return IntBuffer.wrap(lastSeen.compute(pan, (same, last) -> Arrays.equals(last, seen) ? last : seen.clone()));
    }

    private List<FrameResult.Count> largest(List<IntBuffer> counts) {
        List<FrameResult.Count> largest = new ArrayList<>();
        for (int bin = 1; !counts.isEmpty() && bin < counts.get(0).capacity(); bin++) {
            long labels = 0;
            for (IntBuffer ofPart : counts) {
                labels += ofPart.get(bin);
            }
            long points = Math.round(labels * pointsPerLabel);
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
