package org.splitswap.runtime.geo.read;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;

/** Longitudes run from -180 to 180 or from 0 to 360. Points in the one habit are brought to polygons in the other. */
public final class Longitudes {
    static final Bounds GLOBE = new Bounds(-180, -90, 180, 90);

    /** Published maps overshoot the poles and the 180th meridian by a rounding error. */
    private static final double SLACK = 0.01;

    /** From here on a value is a code for "missing", such as -999, and says nothing of the units. */
    private static final double MISSING_CODE = 999;

    /** The points with each longitude that misses the map turned once round the globe, if it then lies on the map. */
    private record Turned(Points given, Bounds map) implements Points {
        @Override
        public int count() {
            return given.count();
        }

        @Override
        public double x(int index) {
            return turned(given.x(index), map);
        }

        @Override
        public double y(int index) {
            return given.y(index);
        }
    }

    private Longitudes() {}

    /** A user's points, with their longitudes counted as the map counts them. */
    static Points matched(Points points, String source, Bounds map, Consumer<String> notes) {
        if (!isGeographic(map)) {
            return points;
        }
        int turns = 0;
        int first = 0;
        int planar = 0;
        for (int i = 0; i < points.count(); i++) {
            double x = points.x(i);
            double y = points.y(i);
            if (Math.abs(x) > 360 || Math.abs(y) > 90) {
                planar += Math.max(Math.abs(x), Math.abs(y)) < MISSING_CODE ? 1 : 0;
            } else if (turned(x, map) != x) {
                first = turns++ == 0 ? i : first;
            }
        }
        // More than a few slips of the pen past the poles show that these are no degrees at all.
        if (turns <= 10L * planar) {
            return points;
        }
        double example = points.x(first);
        String cause = example > 180
                ? "its longitudes run from 0 to 360"
                : map.maxX() > 180 + SLACK
                        ? "the polygons' longitudes run past 180"
                        : "the points and the polygons count longitude from different places";
        notes.accept("%s: %s, so %s moved by 360°: %s is read as %s."
                .formatted(
                        source,
                        cause,
                        Counts.of(turns, "point") + (turns == 1 ? " is" : " are"),
                        plain(example),
                        plain(turned(example, map))));
        return new Turned(points, map);
    }

    /** Points from -180 to 180, as they lie on a map. They move only on a map of the whole globe that counts otherwise. */
    public static Points onGlobe(Points points, Bounds map) {
        return isGeographic(map) && map.maxX() > 270 && map.width() > 350 ? new Turned(points, map) : points;
    }

    /** Whether an extent could be longitude and latitude, in either habit. */
    static boolean isGeographic(Bounds map) {
        return Math.max(-map.minX(), map.maxX()) <= 360 + SLACK && Math.max(-map.minY(), map.maxY()) <= 90 + SLACK;
    }

    static double turned(double x, Bounds map) {
        if ((map.minX() <= x && x <= map.maxX()) || Math.abs(x) > 360) {
            return x;
        }
        // Rounded, so that 255.01 becomes -104.99 and not -104.99000000000001.
        double other = Math.rint((x > map.maxX() ? x - 360 : x + 360) * 1e10) / 1e10;
        return map.minX() <= other && other <= map.maxX() && Math.max(Math.abs(x), Math.abs(other)) > 180 + SLACK
                ? other
                : x;
    }

    private static String plain(double degrees) {
        return BigDecimal.valueOf(degrees)
                .setScale(6, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
