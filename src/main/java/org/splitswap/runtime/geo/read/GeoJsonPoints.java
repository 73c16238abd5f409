package org.splitswap.runtime.geo.read;

import java.io.InputStream;
import java.nio.DoubleBuffer;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.runtime.geo.PointList;
import org.splitswap.runtime.geo.Points;

/** Reads the points of a GeoJSON file. */
final class GeoJsonPoints {
    private final PointList points = new PointList();
    private int skipped;

    private GeoJsonPoints() {}

    static Points read(InputStream in, String source, Consumer<String> notes) {
        GeoJsonPoints reader = new GeoJsonPoints();
        GeoJson file = new GeoJson(source, Limits.POINTS, "points", reader::feature);
        file.read(in);
        if (reader.points.count() == 0) {
            throw file.lacks("Point or MultiPoint", "polygons", "Polygon");
        }
        if (reader.skipped > 0) {
            notes.accept("%s: skipped %s with no point.".formatted(source, Counts.of(reader.skipped, "feature")));
        }
        return reader.points;
    }

    private void feature(GeoJson.Item feature) {
        int before = points.count();
        for (GeoJson.Shape shape : feature.geometries()) {
            DoubleBuffer xy = shape.coordinates().xy();
            for (int i = 0; i < xy.capacity() && shape.type().endsWith("Point"); i += 2) {
                points.add(xy.get(i), xy.get(i + 1));
            }
        }
        skipped += points.count() == before ? 1 : 0;
    }
}
