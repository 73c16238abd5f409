package org.splitswap.show.figure.warp;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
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
import org.splitswap.show.narrate.launch.LaneWords;

/** Local memory in rows of 32 words, so that a bank is a column and a conflict is a pile. Rows that no lane touches are left out, and in a narrow figure so are the idle banks at each end. */
final class BankGrid implements MemoryLayout {
    private static final int BANKS = Footprint.BANKS;
    private static final int WORD = Footprint.WORD_BYTES;
    private static final double HEADS = 15;
    private static final double TALLEST_ROW = 22;
    private static final double LOWEST_RULED = 7;

    /** For lanes that are out of bounds, which are in no bank. */
    private static final double OUTSIDE = 58;

    /** A narrower bank has no room for its words' values. */
    private static final double ROOMY_BANK = 26;

    /** Banks are left out by eights, so that the picture stays the same from one access to the next. */
    private static final int OCTET = 8;

    private static final double LEFT_OUT = 38;

    private final AccessBand band;
    private final int firstBank;
    private final int endBank;
    private final Sketch sketch;
    private final Palette palette;
    private final Region region;
    private final SortedMap<Integer, List<Integer>> banks;
    private final List<Integer> rows;
    private final Rect heads;
    private final Rect outside;
    private final double rowHeight;
    private final Optional<Typeface> valueFace;

    BankGrid(AccessBand band, Rect area) {
        this.band = band;
        sketch = band.sketch();
        palette = band.scene().palette;
        region = band.played().region();
        banks = band.played().access().coverage().banks();
        rows = banks.values().stream()
                .flatMap(List::stream)
                .map(word -> word / BANKS)
                .distinct()
                .sorted()
                .toList();
        rowHeight = Math.min(TALLEST_ROW, (area.height() * 0.72 - HEADS) / Math.max(1, rows.size()));
        Rect top = area.band(area.bottom() - HEADS - rowHeight * Math.max(1, rows.size()), HEADS);
        boolean inside = band.played().access().touches().stream().allMatch(Touch::inside);
        boolean all = banks.isEmpty() || area.width() >= BANKS * ROOMY_BANK;
        firstBank = all ? 0 : banks.firstKey() / OCTET * OCTET;
        endBank = all ? BANKS : (banks.lastKey() / OCTET + 1) * OCTET;
        double right = top.right() - (inside ? 0 : OUTSIDE);
        heads = top.across(top.x() + (firstBank > 0 ? LEFT_OUT : 0), right - (endBank < BANKS ? LEFT_OUT : 0));
        outside = top.across(right + 4, top.right()).band(top.y(), HEADS + Math.min(rowHeight, 8));
        valueFace = band.valueFace(head(firstBank).width());
    }

    @Override
    public double top() {
        return heads.y();
    }

    @Override
    public double arrowX(Touch touch) {
        return touch.inside() ? head(touch.offset() / WORD % BANKS).centreX() : outside.centreX();
    }

    @Override
    public Rect placeOf(Touch touch) {
        return touch.inside() ? placeOf(touch.offset() / WORD) : outside;
    }

    @Override
    public void draw() {
        sketch.text(
                "bank",
                band.columns().plot(heads).x() - 2,
                heads.centreY(),
                Shape.Anchor.END,
                new Typeface(10.5, false),
                palette.muted());
        leftOut(0, firstBank, heads.x() - LEFT_OUT);
        leftOut(endBank, BANKS, heads.right());
        for (int bank = firstBank; bank < endBank; bank++) {
            bank(bank, banks.getOrDefault(bank, List.of()));
        }
        if (outside.width() > 0) {
            band.outside(outside);
            sketch.label(outside, Typeface.SMALL, palette.text(), List.of("outside"));
        }
    }

    private void leftOut(int from, int to, double x) {
        if (from < to) {
            Rect place = heads.across(x, x + LEFT_OUT);
            sketch.label(place, Typeface.SMALL, palette.muted(), List.of(from + "–" + (to - 1)));
            sketch.spot(place, Target.none(), () -> "No lane wants a word of banks %s to %s.".formatted(from, to - 1));
        }
    }

    private void bank(int bank, List<Integer> words) {
        Rect head = head(bank);
        Rect column = head.band(head.y(), HEADS + rowHeight * rows.size());
        boolean conflict = words.size() > 1 && band.played().progress() >= 0.5;
        Colour fill = conflict ? palette.alert() : words.isEmpty() ? palette.wash() : palette.text();
        sketch.box(head, fill, null);
        if (head.width() >= 15 || bank % 2 == 0) {
            sketch.label(
                    head.inset(head.width() >= 15 ? -2 : -4, 0),
                    new Typeface(11.5, !words.isEmpty()),
                    words.isEmpty() ? palette.muted() : fill.ink(),
                    List.of("" + bank));
        }
        sketch.spot(
                column,
                Target.none(),
                () -> "Bank %s holds words %s, %s, %s and so on. %s"
                        .formatted(
                                bank,
                                bank,
                                bank + BANKS,
                                bank + 2 * BANKS,
                                words.isEmpty()
                                        ? "No lane wants any of them."
                                        : "It has to serve %s, for %s."
                                                .formatted(
                                                        Counts.of(words.size(), "word")
                                                                + (words.size() > 1 ? " in turn" : ""),
                                                        LaneWords.some(band.played()
                                                                .access()
                                                                .coverage()
                                                                .lanesIn(bank)))));
        if (rowHeight < LOWEST_RULED) {
            sketch.box(column.band(head.bottom(), column.height() - HEADS), null, Shape.Pen.solid(palette.wash(), 1));
            words.forEach(word -> word(word, true));
        } else {
            rows.stream()
                    .map(row -> row * BANKS + bank)
                    .filter(word -> (long) word * WORD < region.bytes())
                    .forEach(word -> word(word, words.contains(word)));
        }
        if (conflict) {
            sketch.box(column, null, Shape.Pen.solid(palette.alert(), 2.2));
        }
    }

    private void word(int word, boolean touched) {
        Rect place = placeOf(word);
        int index = region.indexAt(word * WORD);
        Colour ink = touched ? band.touched(place) : palette.muted();
        if (!touched) {
            sketch.box(place, null, Shape.Pen.solid(palette.wash(), 1));
        }
        if (region.cellBytes() == WORD && valueFace.isPresent() && (touched || rows.size() <= 4)) {
            region.cell(index)
                    .ifPresent(cell -> sketch.label(
                            place.inset(-2, 0),
                            new Typeface(valueFace.get().size(), touched),
                            ink,
                            List.of(Fractions.rounded(cell.value()))));
        }
        sketch.spot(
                place,
                Target.none(),
                () -> band.cellTip(index) + "\nWord %s, and %s mod 32 is bank %s".formatted(word, word, word % BANKS));
    }

    private Rect head(int bank) {
        double width = heads.width() / (endBank - firstBank);
        double left = heads.x() + (bank - firstBank) * width;
        return heads.across(left, left + width).inset(width / 20, 0);
    }

    private Rect placeOf(int word) {
        return head(word % BANKS)
                .band(
                        heads.bottom() + rowHeight * Collections.binarySearch(rows, word / BANKS) + rowHeight / 10,
                        rowHeight * 0.85);
    }
}
