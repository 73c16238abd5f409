package org.splitswap.runtime.geo.read;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;

/** Whether points and polygons are of the same place, in the same units; and if not, what the likely cause is. */
public final class Overlap {
    /** Enough points to judge a share to within a few percent. */
    private static final int SAMPLE_POINTS = 2_000;

    private static final double NEARLY_ALL = 0.9;

    /** Where fewer points miss, a slip is named only if undoing it brings in most of them; coasts always lose some. */
    private static final double MOST = 0.8;

    /** Undoing it must also gain this share, which chance will not do with so many points. */
    private static final double CLEAR_GAIN = 0.3;

    private static final int TELLING_POINTS = 20;

    /** Swapped, the east of the Americas lands south of this latitude, in Antarctica. */
    private static final double FAR_SOUTH = -60;

    /** A mistake that moves points off the map, and the way to undo it. */
    private enum Slip {
        SWAPPED("x and y seem to be swapped, in the points or in the polygons"),
        WEST("The longitudes may count degrees west; if so, give them a minus sign, or put W in the column's name"),
        SOUTH("The latitudes may count degrees south; if so, give them a minus sign, or put S in the column's name"),
        WEST_AND_SOUTH(
                "The coordinates may count degrees west and south; if so, give them minus signs, or put W and S in the columns' names"),
        RADIANS("The coordinates may be radians; if so, convert them to degrees");

        private final String cause;

        Slip(String cause) {
            this.cause = cause;
        }

        double x(double x, double y) {
            return switch (this) {
                case SWAPPED -> y;
                case WEST, WEST_AND_SOUTH -> -x;
                case SOUTH -> x;
                case RADIANS -> Math.toDegrees(x);
            };
        }

        double y(double x, double y) {
            return switch (this) {
                case SWAPPED -> x;
                case SOUTH, WEST_AND_SOUTH -> -y;
                case WEST -> y;
                case RADIANS -> Math.toDegrees(y);
            };
        }

        /** A sign cannot have been left off values that have one. */
        boolean isPossible(Bounds points) {
            return switch (this) {
                case SWAPPED -> true;
                case WEST -> points.minX() >= 0;
                case SOUTH -> points.minY() >= 0;
                case WEST_AND_SOUTH -> points.minX() >= 0 && points.minY() >= 0;
                case RADIANS ->
                    Math.max(-points.minX(), points.maxX()) <= 2 * Math.PI
                            && Math.max(-points.minY(), points.maxY()) <= Math.PI / 2;
            };
        }
    }

    private final Points points;
    private final Points sample;
    private final Atlas atlas;
    private final Bounds map;

    private Overlap(Points points, Atlas atlas) {
        this.points = points;
        this.atlas = atlas;
        sample = points.sample(SAMPLE_POINTS);
        map = atlas.bounds();
    }

    /** Refuses points of which none lies within the polygons' extent. */
    public static void require(Points points, String source, Atlas atlas) {
        Bounds map = atlas.bounds();
        if (IntStream.range(0, points.count()).noneMatch(i -> map.contains(points.x(i), points.y(i)))) {
            throw BadInputException.at(
                    source,
                    0,
                    "the points and the polygons do not overlap: the points span %s, and the polygons %s. %s"
                            .formatted(
                                    span(points.bounds()),
                                    span(map),
                                    new Overlap(points, atlas).cause().orElse("They seem to be of different places")));
        }
    }

    /** Gives a note where nearly all points lie in no polygon, or most do and a common slip explains it; and on values that stand for no place. */
    public static void review(Points points, String source, Atlas atlas, Consumer<String> notes) {
        Overlap overlap = new Overlap(points, atlas);
        overlap.missed().or(overlap::placeholders).ifPresent(note -> notes.accept(source + ": " + note + "."));
    }

    private Optional<String> missed() {
        double inside = share((x, y) -> x, (x, y) -> y);
        long sampleOutside = IntStream.range(0, sample.count())
                .filter(i -> !isInside(sample.x(i), sample.y(i)))
                .count();
        if (sampleOutside >= NEARLY_ALL * sample.count()) {
            return Optional.of(lie(count(i -> !isInside(points.x(i), points.y(i)))) + " outside every polygon. "
                    + cause().orElseGet(this::extents));
        }
        if (inside > 0.5 && sample.count() < TELLING_POINTS) {
            return Optional.empty();
        }
        return slip(Math.max(MOST, inside + CLEAR_GAIN)).map(slip -> astray() + ". " + slip.cause);
    }

    /** The cause where no slip explains the misses. */
    private String extents() {
        Bounds own = points.bounds();
        boolean wider = own.contains(map.centreX(), map.centreY()) && own.longerSide() > 2 * map.longerSide();
        return "The likely cause is that %s: the points span %s, and the polygons %s"
                .formatted(
                        wider
                                ? "the points cover more ground than the polygons"
                                : "the two are of different places, or in different coordinates",
                        span(own),
                        span(map));
    }

    private String astray() {
        long outside = count(i -> !isInside(points.x(i), points.y(i)));
        long south = count(i -> isFarSouth(points.y(i)) && isInside(points.x(i), points.y(i)));
        return lie(outside + south)
                + (south == 0
                        ? " outside every polygon"
                        : outside == 0 ? " south of 60° S" : " outside every polygon or south of 60° S");
    }

    /** Values that programs write where a place is not known. They count as outside, which should surprise nobody. */
    private Optional<String> placeholders() {
        if (!Longitudes.isGeographic(map) || !isInDegrees()) {
            return Optional.empty();
        }
        long impossible = count(i -> Math.abs(points.x(i)) > 360 || Math.abs(points.y(i)) > 90);
        long zero = isInside(0, 0) ? 0 : count(i -> points.x(i) == 0 && points.y(i) == 0);
        return Stream.of(
                        impossible == 0
                                ? ""
                                : lie(impossible)
                                        + " past 90° of latitude or 360° of longitude, and so outside; such values may be swapped, or stand for an unknown place",
                        zero == 0
                                ? ""
                                : lie(zero)
                                        + " at exactly 0, 0, and so outside; that often stands for an unknown place")
                .filter(note -> !note.isEmpty())
                .reduce((first, second) -> first + ". " + second);
    }

    /** Why all the points miss, or nearly all: other units, or else a slip. */
    private Optional<String> cause() {
        if (isInDegrees() != map.couldBeDegrees()) {
            return Optional.of(
                    "The %s seem to be longitude and latitude, and the %s projected or in other units; give both the same coordinates"
                            .formatted(isInDegrees() ? "points" : "polygons", isInDegrees() ? "polygons" : "points"));
        }
        Bounds own = sample.bounds();
        boolean swappedExtent =
                !map.contains(own.centreX(), own.centreY()) && map.contains(own.centreY(), own.centreX());
        return slip(0.5)
                .or(() -> swappedExtent ? Optional.of(Slip.SWAPPED) : Optional.empty())
                .map(slip -> slip.cause);
    }

    /** The slip whose undoing brings in the most points, if they are at least this share. */
    private Optional<Slip> slip(double leastShare) {
        Bounds own = sample.bounds();
        ToDoubleFunction<Slip> mended = slip -> share(slip::x, slip::y);
        return Stream.of(Slip.values())
                .filter(slip -> slip == Slip.SWAPPED || Longitudes.isGeographic(map))
                .filter(slip -> slip.isPossible(own) && mended.applyAsDouble(slip) >= leastShare)
                .max(Comparator.comparingDouble(mended));
    }

    /** The share of the sample that lies in some polygon, when moved so. On a map that is not mainly of the far south, landing there does not count. */
    private double share(DoubleBinaryOperator toX, DoubleBinaryOperator toY) {
        return (double) IntStream.range(0, sample.count())
                        .filter(i -> {
                            double x = toX.applyAsDouble(sample.x(i), sample.y(i));
                            double y = toY.applyAsDouble(sample.x(i), sample.y(i));
                            return !isFarSouth(y) && isInside(x, y);
                        })
                        .count()
                / sample.count();
    }

    private boolean isFarSouth(double y) {
        return y < FAR_SOUTH && map.centreY() > FAR_SOUTH && Longitudes.isGeographic(map);
    }

    /** By most of the points, so that a few codes for "missing" do not decide. */
    private boolean isInDegrees() {
        return 2
                        * IntStream.range(0, sample.count())
                                .filter(i -> Math.abs(sample.x(i)) <= 360 && Math.abs(sample.y(i)) <= 360)
                                .count()
                > sample.count();
    }

    private boolean isInside(double x, double y) {
        return map.contains(x, y) && atlas.index().label(map.localX(x), map.localY(y)) != Atlas.OUTSIDE;
    }

    private long count(IntPredicate test) {
        return IntStream.range(0, points.count()).filter(test).count();
    }

    /** "All 3 points lie", "1 of 3 points lies", in lower case. */
    private String lie(long count) {
        if (count == points.count()) {
            return count == 1 ? "the only point lies" : "all " + Counts.of(count, "point") + " lie";
        }
        return "%s of %s %s"
                .formatted(Counts.format(count), Counts.of(points.count(), "point"), count == 1 ? "lies" : "lie");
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
