package org.splitswap.runtime.pipeline.map;

import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.geo.Atlas;

/** The clicks of the {@code stale-hit-test} fault: each is near a border, where another frame's pan picks wrongly. */
public final class StalePicks {
    /** So many points are tried for each pan. About one in fifty is near enough to a border. */
    private static final int POINTS_TRIED = 1000;

    /** A click at (x, y) on cluster {@code right}, which picks another. */
    public record Click(float x, float y, int right, int picked) {}

    private final Sample sample;
    private final Map<List<Pan>, Optional<Click>> clicks = new HashMap<>();

    public StalePicks(Sample sample) {
        this.sample = sample;
    }

    /** A click on a frame that goes wrong when it is tested with another pan, if there is one. It is quick the second time. */
    public Optional<Click> at(Pan shown, Pan tested) {
        return clicks.computeIfAbsent(
                List.of(shown, tested), absent -> shown.equals(tested) ? Optional.empty() : find(shown, tested));
    }

    private Optional<Click> find(Pan shown, Pan tested) {
        IntBuffer labels = sample.expected(shown);
        for (int point = 0; point < Math.min(POINTS_TRIED, sample.size()); point++) {
            float x = sample.x(point, shown);
            float y = sample.y(point, shown);
            int right = labels.get(point);
            int picked = right == Atlas.OUTSIDE ? right : labels.get(sample.nearest(x, y, tested));
            if (picked != right && picked != Atlas.OUTSIDE) {
                return Optional.of(new Click(x, y, right, picked));
            }
        }
        return Optional.empty();
    }
}
