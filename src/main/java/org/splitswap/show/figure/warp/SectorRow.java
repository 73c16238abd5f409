package org.splitswap.show.figure.warp;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.runtime.simt.Footprint;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** Global memory in the order of its addresses, cut into sectors. Long stretches that no lane touches are left out. */
final class SectorRow implements MemoryLayout {
    private static final int SECTOR = Footprint.SECTOR_BYTES;
    private static final double TAB = 14;
    private static final double INDEXES = 14;

    /** Sectors between the touched ones are drawn while the row has no more than this. */
    private static final int MOST_IN_ORDER = 16;

    private static final double NARROWEST_CELL = 5;

    private final AccessBand band;
    private final Sketch sketch;
    private final Palette palette;
    private final Region region;
    private final int bytes;
    private final Rect cells;
    private final boolean indexed;
    private final double tabHeight;
    private final Optional<Typeface> valueFace;
    private final Set<Integer> fetched;

    /** By sector, in order. */
    private final SortedMap<Integer, Rect> places = new TreeMap<>();

    SectorRow(AccessBand band, Rect area) {
        this.band = band;
        sketch = band.sketch();
        palette = band.scene().palette;
        region = band.played().region();
        bytes = band.played().access().bytes();
        fetched = band.scene().showsCosts()
                ? new HashSet<>(band.played().access().coverage().sectors())
                : Set.of();
        indexed = area.height() > 84;
        tabHeight = band.scene().showsCosts() ? TAB : 0;
        double height = Math.min(30, area.height() * 0.3);
        cells = area.band(area.bottom() - tabHeight - (indexed ? INDEXES : 0) - height, height);
        lay(wanted(), area);
        valueFace =
                band.valueFace(placeOf(band.played().access().touches().get(0)).width() - 4);
    }

    @Override
    public double top() {
        return cells.y();
    }

    @Override
    public double arrowX(Touch touch) {
        return placeOf(touch).centreX();
    }

    @Override
    public Rect placeOf(Touch touch) {
        Rect place = span(touch.offset(), (long) touch.offset() + bytes);
        return place.width() < 4 ? place.inset((place.width() - 4) / 2, 0) : place;
    }

    @Override
    public void draw() {
        places.forEach(this::sector);
        Map<Integer, Touch> last = new TreeMap<>();
        band.played().access().touches().forEach(touch -> last.put(touch.offset(), touch));
        double clearFrom = cells.x();
        for (Touch touch : last.values()) {
            Rect place = placeOf(touch);
            int index = region.indexAt(touch.offset());
            if (touch.inside()) {
                Colour ink = band.touched(place.inset(place.width() > 8 ? 0.7 : 0, 0));
                String value = Fractions.rounded(band.played().progress() < 0.5 ? touch.before() : touch.value());
                valueFace.ifPresent(face -> sketch.label(place, face, ink, List.of(value)));
            } else {
                band.outside(place);
            }
            sketch.spot(place, Target.none(), () -> band.cellTip(index));
            String name = "[" + index + "]";
            double half = Typeface.SMALL.width(name) / 2;
            double x = Math.max(place.centreX(), cells.x() + half);
            if (indexed && x - half >= clearFrom - 0.01 && x + half <= cells.right()) {
                sketch.text(
                        name,
                        x,
                        cells.bottom() + tabHeight + INDEXES / 2 + 1,
                        Shape.Anchor.MIDDLE,
                        Typeface.SMALL,
                        palette.muted());
                clearFrom = x + half + 3;
            }
        }
        places.forEach((sector, place) ->
                sketch.box(place, null, fetched.contains(sector) ? Shape.Pen.solid(palette.text(), 1.8) : null));
    }

    private NavigableSet<Integer> wanted() {
        NavigableSet<Integer> sectors = new TreeSet<>();
        for (Touch touch : band.played().access().touches()) {
            IntStream.rangeClosed(sectorOf(touch.offset()), sectorOf((long) touch.offset() + bytes - 1))
                    .forEach(sectors::add);
        }
        if (sectors.last() - sectors.first() < MOST_IN_ORDER) {
            IntStream.range(sectors.first(), sectors.last()).forEach(sectors::add);
        }
        return sectors;
    }

    /** With room to spare, a cell is as wide as a lane, so that a coalesced access has straight arrows. */
    private void lay(NavigableSet<Integer> sectors, Rect area) {
        double ideal = band.columns().pitch() * Math.max(1.0, (double) SECTOR / region.cellBytes());
        while ((sectors.size() + 1) * ideal <= area.width() + 0.5 && (sectors.last() + 1L) * SECTOR < region.bytes()) {
            sectors.add(sectors.last() + 1);
        }
        long gaps =
                sectors.stream().filter(sector -> !sectors.contains(sector - 1)).count() - 1;
        double gap = Math.min(12, area.width() / (4.0 * sectors.size()));
        double width = Math.min(ideal, (area.width() - gaps * gap) / sectors.size());
        double x = area.x();
        for (int sector : sectors) {
            if (!places.isEmpty() && !places.containsKey(sector - 1)) {
                Rect skipped = cells.across(x, x + gap);
                long count = (long) sector - places.lastKey() - 1;
                sketch.line(new Shape.Pen(palette.muted(), 1.5, gap > 8), x, cells.centreY(), x + gap, cells.centreY());
                sketch.spot(skipped, Target.none(), () -> Counts.of(count, "sector") + " that no lane touches");
                x += gap;
            }
            places.put(sector, cells.across(x, x + width).inset(Math.min(1.5, width / 16), 0));
            x += width;
        }
    }

    private void sector(int sector, Rect place) {
        long start = (long) sector * SECTOR;
        boolean moves = fetched.contains(sector);
        Rect tab = place.band(place.bottom(), tabHeight);
        if (start < 0 || start >= region.bytes()) {
            if (tabHeight > 0) {
                sketch.label(tab, Typeface.SMALL, palette.alert(), List.of("outside " + region.name(), "outside", "!"));
            }
            return;
        }
        long end = Math.min(start + SECTOR, region.bytes());
        sketch.box(span(start, end), moves ? palette.wash() : null, Shape.Pen.solid(palette.line(), 1));
        if (tabHeight > 0) {
            name(sector, place, tab);
        }
        if (place.width() * region.cellBytes() / SECTOR >= NARROWEST_CELL) {
            IntStream.rangeClosed(region.indexAt((int) start), region.indexAt((int) end - 1))
                    .forEach(index -> cell(index, start, end));
        }
    }

    private void name(int sector, Rect place, Rect tab) {
        long start = (long) sector * SECTOR;
        boolean moves = fetched.contains(sector);
        sketch.box(tab, moves ? palette.text() : null, null);
        sketch.label(
                tab,
                new Typeface(11.5, moves),
                moves ? palette.text().ink() : palette.muted(),
                List.of("sector " + sector, "" + sector));
        sketch.spot(
                place.band(place.y(), place.height() + TAB),
                Target.none(),
                () -> "Sector %s: bytes %s to %s of %s. %s"
                        .formatted(
                                sector,
                                Counts.format(start),
                                Counts.format(start + SECTOR - 1),
                                region.name(),
                                moves ? "All 32 bytes move, however few the lanes want." : "No lane touches it."));
    }

    private void cell(int index, long start, long end) {
        long from = (long) index * region.cellBytes();
        Rect place = span(Math.max(start, from), Math.min(end, from + region.cellBytes()));
        if (from > start) {
            sketch.line(Shape.Pen.solid(palette.line(), 1), place.x(), place.y(), place.x(), place.bottom());
        }
        if (valueFace.isPresent()
                && band.played().access().touches().stream()
                        .noneMatch(touch -> region.indexAt(touch.offset()) == index)) {
            region.cell(index)
                    .ifPresent(cell -> sketch.label(
                            place,
                            new Typeface(valueFace.get().size(), false),
                            palette.muted(),
                            List.of(Fractions.rounded(cell.value()))));
        }
        sketch.spot(place, Target.none(), () -> band.cellTip(index));
    }

    /** The bytes from one offset up to another, all in sectors that are drawn. */
    private Rect span(long from, long to) {
        Rect first = requireNonNull(places.get(sectorOf(from)));
        Rect last = requireNonNull(places.get(sectorOf(to - 1)));
        return cells.across(
                first.x() + first.width() * Math.floorMod(from, SECTOR) / SECTOR,
                last.x() + last.width() * (Math.floorMod(to - 1, SECTOR) + 1) / SECTOR);
    }

    private static int sectorOf(long offset) {
        return (int) Math.floorDiv(offset, SECTOR);
    }
}
