package org.splitswap.show.figure.tlsf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.tlsf.SizeClass;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;
import org.splitswap.runtime.memory.tlsf.TlsfState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.pool.TlsfWords;

/** The first-level bitmap, whole, above as many second-level bitmaps as there is room for, and a search's way through them. */
final class TlsfBitmaps {
    /** The share of a search's animation that it spends on its way. For the rest it shows what it found. */
    static final double ARRIVES = 0.8;

    /** A first-level cell this wide has room for any size before its digit, as in "256M: 1". */
    private static final double WITH_NAME = 60;

    /** How much of its colour a bit keeps that the current request has cleared. */
    private static final double CLEARED = 0.35;

    private static final double LEAST_ROW = 16;
    private static final double MOST_ROW = 28;
    private static final double BELOW_FIRST_LEVEL = 6;

    /**
     * How a bit looks.
     *
     * @param wasSet when the current request searched
     */
    private record Bit(boolean wasSet, boolean isSet, Colour fill, Colour ink) {
        String digit() {
            return isSet ? "1" : "0";
        }

        String story() {
            return wasSet == isSet ? digit() : wasSet ? "1→0" : "0→1";
        }

        Typeface face() {
            return isSet && wasSet ? Typeface.STRONG : Typeface.SMALL;
        }
    }

    private final Sketch sketch;
    private final Palette palette;
    private final double progress;
    private final TlsfState before;
    private final TlsfState after;
    private final TlsfFocus focus;
    private final TlsfWords words;
    private final Rect strip;
    private final int levels;
    private final Map<Integer, Rect> rows = new TreeMap<>();

    TlsfBitmaps(Sketch sketch, Viewpoint viewpoint, Rect area, TlsfState before, TlsfState after, TlsfFocus focus) {
        this.sketch = sketch;
        this.before = before;
        this.after = after;
        this.focus = focus;
        palette = viewpoint.palette();
        progress = viewpoint.progress();
        words = new TlsfWords(after);
        levels = after.lists().levels();
        int room = Math.max(2, (int) ((area.height() - BELOW_FIRST_LEVEL) / LEAST_ROW) - 1);
        long used = before.lists().firstLevel() | after.lists().firstLevel();
        List<Integer> shown = Stream.of(
                        focus.classes().map(SizeClass::first),
                        IntStream.range(0, levels)
                                .filter(first -> (used >> first & 1) != 0)
                                .boxed(),
                        IntStream.range(0, levels <= room ? levels : 0).boxed())
                .flatMap(firsts -> firsts)
                .filter(first -> first < levels)
                .distinct()
                .limit(room)
                .sorted()
                .toList();
        double height = Math.min(MOST_ROW, (area.height() - BELOW_FIRST_LEVEL) / (shown.size() + 1));
        strip = area.band(area.y(), height - 2);
        for (int first : shown) {
            rows.put(first, area.band(area.y() + BELOW_FIRST_LEVEL + (rows.size() + 1) * height, height - 2));
        }
    }

    static Colour cleared(Palette palette) {
        return palette.wash().towards(palette.series(0), CLEARED);
    }

    void draw() {
        sketch.text("First level", strip.x() - 8, strip.centreY(), Shape.Anchor.END, Typeface.STRONG, palette.text());
        for (int first = 0; first < levels; first++) {
            firstLevelBit(first);
        }
        long unseen = IntStream.range(0, levels)
                .filter(first -> !rows.containsKey(first) && nearest().lists().secondLevel(first) != 0)
                .count();
        sketch.text(
                unseen > 0 ? "+ " + Counts.of(unseen, "row") : "class width",
                strip.right() + 8,
                strip.centreY(),
                Shape.Anchor.START,
                Typeface.SMALL,
                palette.muted());
        rows.forEach(this::secondLevel);
        focus.search().ifPresent(this::way);
        focus.passedOver().ifPresent(hole -> ring(SizeClass.of(hole.size()), palette.alert()));
        focus.filed().ifPresent(hole -> ring(SizeClass.of(hole.size()), palette.good()));
        focus.wanted().ifPresent(wanted -> ring(wanted, palette.series(1)));
        if (focus.filed().isEmpty() || focus.search().isPresent()) {
            focus.hole().ifPresent(hole -> ring(SizeClass.of(hole.size()), palette.text()));
        }
    }

    private void firstLevelBit(int first) {
        Bit bit = bit(pool -> pool.lists().secondLevel(first) != 0);
        Rect cell = cell(first);
        sketch.box(cell, bit.fill(), null);
        sketch.label(
                cell,
                bit.face(),
                bit.ink(),
                cell.width() < WITH_NAME
                        ? List.of(bit.digit())
                        : List.of(power(first) + ": " + bit.story(), power(first) + ": " + bit.digit()));
        sketch.spot(
                cell,
                Target.none(),
                () -> "First-level bit %s is %s: %s hole is in %s"
                        .formatted(first, bit.digit(), bit.isSet() ? "some" : "no", span(first)));
    }

    private void secondLevel(int first, Rect row) {
        sketch.text(span(first), row.x() - 8, row.centreY(), Shape.Anchor.END, Typeface.SMALL, palette.text());
        sketch.text(
                Sizes.format(new SizeClass(first, 0).width()),
                row.right() + 8,
                row.centreY(),
                Shape.Anchor.START,
                Typeface.SMALL,
                palette.muted());
        for (int second = 0; second < SizeClass.PARTS; second++) {
            SizeClass sizeClass = new SizeClass(first, second);
            Rect cell = cell(sizeClass);
            int holes = nearest().lists().list(sizeClass).size();
            Bit bit = bit(pool -> !pool.lists().list(sizeClass).isEmpty());
            sketch.box(cell, bit.fill(), null);
            if (bit.isSet() != bit.wasSet()) {
                sketch.label(
                        cell.inset(-3, 0), new Typeface(10.5, false), bit.ink(), List.of(bit.story(), bit.digit()));
            } else if (cell.width() >= 8) {
                sketch.text(bit.digit(), cell.centreX(), cell.centreY(), Shape.Anchor.MIDDLE, bit.face(), bit.ink());
            }
            sketch.spot(
                    cell,
                    Target.none(),
                    () -> "Class %s: first level %s, second level %s\nIts list has %s"
                            .formatted(
                                    words.name(sizeClass),
                                    sizeClass.first(),
                                    sizeClass.second(),
                                    holes == 0 ? "no hole" : Counts.of(holes, "hole")));
        }
    }

    /** Along the second level; if that has no set bit, along the first; and then along the second level that it leads to. */
    private void way(TlsfEvent.Search search) {
        SizeClass wanted = search.wanted();
        Optional<SizeClass> found = search.found();
        if (!rows.containsKey(wanted.first()) || found.equals(Optional.of(wanted))) {
            return;
        }
        List<Rect> legs = new ArrayList<>();
        boolean sameLevel = found.isPresent() && found.get().first() == wanted.first();
        legs.add(between(
                cell(wanted), cell(sameLevel ? found.get() : new SizeClass(wanted.first(), SizeClass.PARTS - 1))));
        if (!sameLevel && wanted.first() + 1 < levels) {
            legs.add(between(
                    cell(wanted.first() + 1), cell(found.map(SizeClass::first).orElse(levels - 1))));
            found.filter(end -> rows.containsKey(end.first()))
                    .ifPresent(end -> legs.add(between(cell(new SizeClass(end.first(), 0)), cell(end))));
        }
        Shape.Pen pen =
                Shape.Pen.solid(found.isEmpty() && focus.swept() >= ARRIVES ? palette.alert() : palette.series(1), 2.5);
        for (int leg = 0; leg < legs.size(); leg++) {
            double share = Math.min(1, focus.swept() / ARRIVES * legs.size() - leg);
            Rect along = legs.get(leg);
            if (share > 0) {
                sketch.arrow(pen, along.x(), along.bottom(), along.x() + along.width() * share, along.bottom());
            }
        }
    }

    private static Rect between(Rect from, Rect to) {
        return from.across(from.x(), to.right());
    }

    private void ring(SizeClass sizeClass, Colour colour) {
        if (rows.containsKey(sizeClass.first())) {
            sketch.halo(cell(sizeClass), colour);
        }
    }

    /** A bit that a request has cleared stays pale until its step is over, since the search's arrow still ends there. */
    private Bit bit(Predicate<TlsfState> isSet) {
        boolean wasSet = isSet.test(focus.search().isPresent() ? focus.lists() : nearest());
        double share = (isSet.test(before) ? 1 - progress : 0) + (isSet.test(after) ? progress : 0);
        Colour fill = palette.wash()
                .towards(palette.series(0), wasSet && focus.search().isPresent() ? Math.max(CLEARED, share) : share);
        boolean set = isSet.test(nearest());
        return new Bit(wasSet, set, fill, set || wasSet ? fill.ink() : palette.muted());
    }

    private TlsfState nearest() {
        return progress < 0.5 ? before : after;
    }

    private Rect cell(int first) {
        return part(strip, first, levels);
    }

    private Rect cell(SizeClass sizeClass) {
        return part(requireNonNull(rows.get(sizeClass.first())), sizeClass.second(), SizeClass.PARTS);
    }

    private static Rect part(Rect row, int index, int parts) {
        double width = row.width() / parts;
        return row.across(row.x() + index * width + 1, row.x() + (index + 1) * width - 1);
    }

    private static String power(int first) {
        return Sizes.exact(new SizeClass(first, 0).least());
    }

    private static String span(int first) {
        return power(first) + "–" + power(first + 1);
    }
}
