package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Track;

/** Shares spans that may overlap among tracks, which never do. */
public final class Layers {
    private Layers() {}

    /** At least one track. Each span goes to the first that has room for it. */
    public static <T> List<Track<T>> of(List<Span<T>> spans) {
        List<Span<T>> inOrder = new ArrayList<>(spans);
        inOrder.sort(Comparator.<Span<T>>comparingLong(Span::startNanos).thenComparingLong(Span::endNanos));
        List<List<Span<T>>> layers = new ArrayList<>(List.of(new ArrayList<>()));
        for (Span<T> span : inOrder) {
            int layer = 0;
            while (layer < layers.size() && !fits(span, layers.get(layer))) {
                layer++;
            }
            if (layer == layers.size()) {
                layers.add(new ArrayList<>());
            }
            layers.get(layer).add(span);
        }
        return layers.stream().map(Track::new).toList();
    }

    private static <T> boolean fits(Span<T> span, List<Span<T>> layer) {
        return layer.isEmpty() || layer.get(layer.size() - 1).endNanos() <= span.startNanos();
    }
}
