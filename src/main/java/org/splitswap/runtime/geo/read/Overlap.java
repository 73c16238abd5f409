package org.splitswap.runtime.geo.read;

import java.util.Locale;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;

/** Whether points and polygons are of the same place, in the same units. */
public final class Overlap {
    private Overlap() {}

    /** Refuses points of which none lies within the polygons' extent, and says what the likely cause is. */
    public static void require(Points points, String source, Bounds polygons) {
        if (IntStream.range(0, points.count()).anyMatch(i -> polygons.contains(points.x(i), points.y(i)))) {
            return;
        }
        Bounds own = points.bounds();
        String cause;
        if (own.couldBeDegrees() != polygons.couldBeDegrees()) {
            cause = "The %s seem to be longitude and latitude, and the %s projected; give both the same coordinates"
                    .formatted(
                            own.couldBeDegrees() ? "points" : "polygons", own.couldBeDegrees() ? "polygons" : "points");
        } else {
            cause = polygons.contains(own.centreY(), own.centreX())
                    ? "x and y seem to be swapped"
                    : "They seem to be of different places";
        }
        throw BadInputException.at(
                source,
                0,
                "the points and the polygons do not overlap: the points span %s, and the polygons %s. %s"
                        .formatted(span(own), span(polygons), cause));
    }

    private static String span(Bounds bounds) {
        String number = bounds.couldBeDegrees() ? "%.2f" : "%.0f";
        return String.format(
                Locale.ROOT,
                "x # to # and y # to #".replace("#", number),
                bounds.minX(),
                bounds.maxX(),
                bounds.minY(),
                bounds.maxY());
    }
}
