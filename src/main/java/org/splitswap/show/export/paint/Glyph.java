package org.splitswap.show.export.paint;

import java.awt.Font;
import java.awt.font.GlyphVector;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.splitswap.show.figure.draw.Typeface;

/**
 * One sign of a font, in thousandths of the type size.
 *
 * @param text the characters that it stands for: several for a ligature, and none for a further part of a letter
 * @param program its outline, as {@link CompactFont} stores it
 */
@SuppressWarnings("ArrayRecordComponent") // each is traced once, so the same glyph has the very same array
record Glyph(String text, double width, byte[] program) {
    static final int EM = 1000;

    /** Java gives this code, and the next, to what has no sign: a direction mark, or the second half of a ligature. */
    private static final int INVISIBLE = 0xfffe;

    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\u200e\\u200f\\u2066-\\u2069]");

    /** Tracing an outline takes far longer than the rest, and a class's sheets all have the same few. */
    private static final Map<Key, Glyph> TRACED = new ConcurrentHashMap<>();

    private record Key(Font font, int code, String text) {}

    /** A glyph on its line, with y running up from the baseline. */
    record Placed(Glyph glyph, double x, double y) {}

    /** A line's glyphs from left to right, where the screen has them. */
    static List<Placed> layOut(String line, boolean bold) {
        Font font = new Typeface(EM, bold).fontFor(line);
        char[] characters = line.toCharArray();
        List<Placed> placed = new ArrayList<>();
        if (!Font.textRequiresLayout(characters, 0, characters.length)) {
            place(font.createGlyphVector(Typeface.UNHINTED, characters), line, 0, placed);
            return placed;
        }
        Bidi directions = new Bidi(line, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT);
        byte[] levels = new byte[directions.getRunCount()];
        Integer[] runs = new Integer[levels.length];
        for (int run = 0; run < runs.length; run++) {
            levels[run] = (byte) directions.getRunLevel(run);
            runs[run] = run;
        }
        Bidi.reorderVisually(levels, 0, runs, 0, runs.length);
        double x = 0;
        for (int run : runs) {
            String text = line.substring(directions.getRunStart(run), directions.getRunLimit(run));
            int direction =
                    directions.getRunLevel(run) % 2 == 0 ? Font.LAYOUT_LEFT_TO_RIGHT : Font.LAYOUT_RIGHT_TO_LEFT;
            x += place(
                    font.layoutGlyphVector(Typeface.UNHINTED, text.toCharArray(), 0, text.length(), direction),
                    text,
                    x,
                    placed);
        }
        return placed;
    }

    /** Adds the glyphs of a run that starts at x, and returns its width. */
    private static double place(GlyphVector run, String text, double x, List<Placed> placed) {
        int[] visible = IntStream.range(0, run.getNumGlyphs())
                .filter(index -> (run.getGlyphCode(index) & INVISIBLE) != INVISIBLE)
                .toArray();
        TreeSet<Integer> starts = new TreeSet<>(List.of(text.length()));
        IntStream.of(visible).forEach(index -> starts.add(run.getGlyphCharIndex(index)));
        BitSet told = new BitSet();
        for (int index : visible) {
            int start = run.getGlyphCharIndex(index);
            String own = told.get(start) ? "" : text.substring(start, Objects.requireNonNull(starts.higher(start)));
            told.set(start);
            Point2D at = run.getGlyphPosition(index);
            Glyph glyph = TRACED.computeIfAbsent(
                    new Key(run.getFont(), run.getGlyphCode(index), own), key -> trace(run, index, own));
            placed.add(new Placed(glyph, x + at.getX(), -at.getY()));
        }
        return run.getGlyphPosition(run.getNumGlyphs()).getX();
    }

    private static Glyph trace(GlyphVector run, int index, String text) {
        Point2D at = run.getGlyphPosition(index);
        AffineTransform upright = new AffineTransform(1, 0, 0, -1, -at.getX(), at.getY());
        double width = run.getGlyphMetrics(index).getAdvanceX();
        return new Glyph(
                UNSEEN.matcher(text).replaceAll(""),
                width,
                CompactFont.program(width, run.getGlyphOutline(index).getPathIterator(upright)));
    }
}
