package org.splitswap.runtime.pipeline.map;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.geo.Atlas;

/** The clicks of the {@code stale-hit-test} fault: one near a border at each swap. */
public final class StalePicks {
    /** So many points are tried for each pan. About one in fifty is near enough to a border. */
    private static final int POINTS_TRIED = 1000;

    /** A click at (x, y) on cluster {@code right}, which picks another because it is tested with {@code panFrame}'s pan. */
    public record Click(int panFrame, float x, float y, int right, int picked) {}

    private record Miss(int clicked, int picked) {}

    private final Sample sample;
    private final IntFunction<Pan> pans;
    private final int framesAhead;
    private final List<Optional<Miss>> misses;

    /** Works out every click beforehand, so that none takes time from the run. */
    public StalePicks(Sample sample, IntFunction<Pan> pans, int sets) {
        this.sample = sample;
        this.pans = pans;
        framesAhead = Math.max(1, sets - 1);
        misses = IntStream.range(0, Pan.PATH_FRAMES).mapToObj(this::miss).toList();
    }

    public Optional<Click> at(int frame) {
        Pan shown = pans.apply(frame);
        IntBuffer labels = sample.expected(shown);
        return misses.get(frame % Pan.PATH_FRAMES)
                .map(miss -> new Click(
                        frame + framesAhead,
                        sample.x(miss.clicked(), shown),
                        sample.y(miss.clicked(), shown),
                        labels.get(miss.clicked()),
                        labels.get(miss.picked())));
    }

    /** A point on screen that the hit test mistakes for one in another cluster, when it uses the newest pan. */
    private Optional<Miss> miss(int frame) {
        Pan shown = pans.apply(frame);
        Pan current = pans.apply(frame + framesAhead);
        IntBuffer labels = sample.expected(shown);
        return IntStream.range(0, shown.equals(current) ? 0 : Math.min(POINTS_TRIED, sample.size()))
                .filter(point -> labels.get(point) != Atlas.OUTSIDE)
                .mapToObj(point ->
                        new Miss(point, sample.nearest(sample.x(point, shown), sample.y(point, shown), current)))
                .filter(miss -> labels.get(miss.picked()) != labels.get(miss.clicked())
                        && labels.get(miss.picked()) != Atlas.OUTSIDE)
                .findFirst();
    }
}
