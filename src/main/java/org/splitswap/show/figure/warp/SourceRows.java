package org.splitswap.show.figure.warp;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.Highlighter;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;

/** The source for paper: the lines round the current one, in colour, with their counts. The window has an editor instead. */
public final class SourceRows {
    public static final double ROW = 18;

    private static final double NUMBERS = 46;
    private static final double INDENT = 6;
    private static final double NOTE_GAP = 14;
    private static final Typeface CODE = new Typeface(13.5, false);

    /** Wider than the font's own space, as the eye expects of code. */
    private static final double SPACE = 4.6;

    private static final Pattern WORD = Pattern.compile("\\S+");

    private final Sketch sketch;
    private final Palette palette;
    private final Viewpoint viewpoint;
    private final SourceNotes source;
    private final List<String> lines;

    public SourceRows(Sketch sketch, Viewpoint viewpoint) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        palette = viewpoint.palette();
        source = SourceNotes.of(viewpoint.run());
        lines = source.text().stripTrailing().replace("\t", "    ").lines().toList();
    }

    /** The lines of the whole source. */
    public int count() {
        return lines.size();
    }

    /** What the longest line needs with its counts, whether or not those are hidden. */
    public double width() {
        Map<Integer, String> notes =
                notes(viewpoint.run().launch().orElseThrow().result().lines());
        return IntStream.range(0, lines.size())
                .mapToDouble(row -> NUMBERS
                        + 2 * NOTE_GAP
                        + Typeface.STRONG.width(notes.getOrDefault(row + 1, ""))
                        + CODE.width(lines.get(row).replace(" ", "")) * 1.04
                        + INDENT
                                * lines.get(row)
                                        .chars()
                                        .filter(letter -> letter == ' ')
                                        .count())
                .max()
                .orElse(0);
    }

    private static Map<Integer, String> notes(List<LineCounts> all) {
        return all.stream()
                .collect(Collectors.toMap(LineCounts::line, counts -> String.join(" · ", SourceNotes.notes(counts))));
    }

    /** Draws as many lines as fit. */
    public void draw(Rect area) {
        GroupState state = viewpoint.after().group().orElseThrow();
        int current = state.currentWarp().line();
        int rows = Math.min(lines.size(), (int) (area.height() / ROW + 1e-6));
        int centre = SourceNotes.lineInView(viewpoint);
        int top = Math.max(1, Math.min(centre - rows / 2, lines.size() - rows + 1));
        Map<Integer, String> notes = notes(source.counts(viewpoint));
        Highlighter.Kind[] kinds = kinds();
        int offset = lines.stream()
                .limit(top - 1L)
                .mapToInt(line -> line.length() + 1)
                .sum();
        sketch.box(area.inset(0, -3), null, Shape.Pen.solid(palette.line(), 1));
        for (int line = top; line < top + rows; line++) {
            Rect row = area.band(area.y() + (line - top) * ROW, ROW).inset(2, 0);
            mark(row, line == current, SourceNotes.faultyLines(state).contains(line));
            sketch.text(
                    "" + line,
                    row.x() + NUMBERS - 10,
                    row.centreY(),
                    Shape.Anchor.END,
                    Typeface.SMALL,
                    palette.muted());
            String note = notes.getOrDefault(line, "");
            if (!note.isEmpty()) {
                sketch.text(note, row.right() - 6, row.centreY(), Shape.Anchor.END, Typeface.STRONG, palette.muted());
            }
            code(
                    lines.get(line - 1),
                    kinds,
                    offset,
                    row.across(row.x() + NUMBERS, row.right() - NOTE_GAP - Typeface.STRONG.width(note)));
            offset += lines.get(line - 1).length() + 1;
        }
    }

    private void mark(Rect row, boolean current, boolean faulty) {
        if (current || faulty) {
            sketch.box(
                    row,
                    palette.background().towards(current ? palette.series(1) : palette.alert(), current ? 0.35 : 0.14),
                    null);
        }
        if (current) {
            sketch.triangle(
                    palette.text(),
                    row.x() + 2,
                    row.centreY() - 5,
                    row.x() + 10,
                    row.centreY(),
                    row.x() + 2,
                    row.centreY() + 5);
        }
        if (faulty) {
            sketch.box(row, null, Shape.Pen.solid(palette.alert(), 1.5));
        }
    }

    /** For each character of the lines joined, or null where it is plain. */
    private Highlighter.Kind[] kinds() {
        String text = String.join("\n", lines);
        Highlighter.Kind[] kinds = new Highlighter.Kind[text.length()];
        Highlighter.kernelSpans(text).forEach(span -> Arrays.fill(kinds, span.start(), span.end(), span.kind()));
        return kinds;
    }

    /** Each piece is placed by itself, since SVG would drop the spaces at its ends. */
    private void code(String line, Highlighter.Kind[] kinds, int offset, Rect row) {
        double x = row.x();
        int end = 0;
        for (MatchResult word : WORD.matcher(line).results().toList()) {
            x += (word.start() - end) * (end == 0 ? INDENT : SPACE);
            for (int from = word.start(); from < word.end(); from = end) {
                Highlighter.Kind kind = kinds[offset + from];
                end = from;
                while (end < word.end() && kinds[offset + end] == kind) {
                    end++;
                }
                Typeface face = new Typeface(CODE.size(), kind == Highlighter.Kind.CALL);
                String piece = line.substring(from, end);
                if (x + face.width(piece) > row.right()) {
                    sketch.text(
                            "…", Math.min(x, row.right()), row.centreY(), Shape.Anchor.START, CODE, palette.muted());
                    return;
                }
                sketch.text(piece, x, row.centreY(), Shape.Anchor.START, face, colour(kind));
                x += face.width(piece) + 0.3;
            }
        }
    }

    private Colour colour(Highlighter.@Nullable Kind kind) {
        return kind == null
                ? palette.text()
                : switch (kind) {
                    case KEYWORD, TYPE -> palette.series(0).towards(palette.text(), 0.15);
                    case NUMBER, STRING -> palette.good();
                    case MACRO, DIRECTIVE -> palette.series(5).towards(palette.text(), 0.3);
                    case COMMENT -> palette.muted();
                    case CALL -> palette.text();
                };
    }
}
