package org.splitswap.runtime.geo;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/**
 * Every edge of every polygon, with no index. {@code kernels/brute.cl} describes the layout, and {@link #label} is that
 * kernel's Java twin.
 */
public record EdgeList(IntBuffer words, int polygons) {
    /** Boxes are wider by this share of the map, so that rounding at their sides cannot change an answer. */
    private static final double BOX_MARGIN = 1e-5;

    public static EdgeList of(Atlas atlas) {
        Bounds bounds = atlas.bounds();
        IntStream.Builder words = IntStream.builder();
        int polygons = 0;
        for (int label = 0; label < atlas.features().size(); label++) {
            for (Polygon part : atlas.features().get(label).parts()) {
                List<Edge> edges = Edge.of(part, bounds);
                Envelope box = Atlas.envelope(part);
                box.expandBy(BOX_MARGIN * bounds.longerSide());
                words.add(label).add(edges.size()).add(0).add(0);
                new Edge(
                                bounds.localX(box.getMinX()),
                                bounds.localY(box.getMinY()),
                                bounds.localX(box.getMaxX()),
                                bounds.localY(box.getMaxY()))
                        .writeTo(words);
                edges.forEach(edge -> edge.writeTo(words));
                polygons++;
            }
        }
        return new EdgeList(IntBuffer.wrap(words.build().toArray()).asReadOnlyBuffer(), polygons);
    }

    /** The most records that one point can have to read. */
    public int records() {
        return words.capacity() / CellIndex.RECORD_WORDS;
    }

    public int label(float x, float y) {
        for (int polygon = 0, at = 0; polygon < polygons; polygon++) {
            int box = at + CellIndex.RECORD_WORDS;
            int edges = words.get(at + 1);
            if (x >= real(box)
                    && y >= real(box + 1)
                    && x <= real(box + 2)
                    && y <= real(box + 3)
                    && (Edge.crossings(words, box + CellIndex.RECORD_WORDS, edges, x, y) & 1) != 0) {
                return words.get(at);
            }
            at += (2 + edges) * CellIndex.RECORD_WORDS;
        }
        return Atlas.OUTSIDE;
    }

    private float real(int at) {
        return Float.intBitsToFloat(words.get(at));
    }
}
