package org.splitswap.show.export.paint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.geom.PathIterator;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes glyphs as a font in the Compact Font Format, keyed by number. PDFBox takes subsets only of TrueType fonts, and
 * the bundled one is not; this way also serves a system's font for a script that the bundled one lacks.
 *
 * <p>An <em>index</em> is a list of byte strings. A <em>dictionary</em>, like a glyph's <em>program</em>, is a row of
 * operators, each after its numbers. The file is:
 *
 * <pre>
 *   header | name | top dictionary | strings | no subroutines       the head
 *   glyph numbers | one range of glyphs | programs | font dictionary | private dictionary
 * </pre>
 */
final class CompactFont {
    /** The box that the glyphs are said to lie in: left, bottom, right and top. It is roomy, as viewers may clip to it. */
    static final List<Integer> BOX = List.of(-1000, -600, 3000, 1400);

    // A program's operators, and the mark of a 16-bit number.
    private static final int LINE = 5;
    private static final int CURVE = 8;
    private static final int END = 14;
    private static final int MOVE = 21;
    private static final int SHORT = 28;

    // A dictionary's operators, and the mark of a 32-bit number. Those above 255 take two bytes.
    private static final int FONT_BOX = 5;
    private static final int CHARSET = 15;
    private static final int PROGRAMS = 17;
    private static final int PRIVATE = 18;
    private static final int NOMINAL_WIDTH = 21;
    private static final int LONG = 29;
    private static final int ORDERING = 0x0c1e;
    private static final int GLYPH_COUNT = 0x0c22;
    private static final int FONT_DICTIONARIES = 0x0c24;
    private static final int RANGES = 0x0c25;

    /** The format has so many strings built in, and a font's own are numbered on from there. */
    private static final int FIRST_STRING = 391;

    private CompactFont() {}

    /** A font whose glyph 0 is blank, as it must be there, and whose others are these in order. There is at least one. */
    static byte[] of(String name, List<byte[]> programs) {
        int count = programs.size() + 1;
        byte[] charset = ByteBuffer.allocate(5)
                .put((byte) 2)
                .putShort((short) 1)
                .putShort((short) (count - 2))
                .array();
        byte[] ranges = ByteBuffer.allocate(8)
                .put((byte) 3)
                .putShort((short) 1)
                .putShort((short) 0)
                .put((byte) 0)
                .putShort((short) count)
                .array();
        byte[] outlines = index(
                Stream.concat(Stream.of(new byte[] {END}), programs.stream()).toList());
        byte[] privates = entry(NOMINAL_WIDTH, 0);
        // Every number in a dictionary takes five bytes, so its size is known before the places that it names.
        int charsetAt = head(name, count, 0, 0, 0, 0).length;
        int rangesAt = charsetAt + charset.length;
        int outlinesAt = rangesAt + ranges.length;
        int fontsAt = outlinesAt + outlines.length;
        int privatesAt = fontsAt + index(List.of(entry(PRIVATE, 0, 0))).length;
        return join(
                head(name, count, charsetAt, rangesAt, outlinesAt, fontsAt),
                charset,
                ranges,
                outlines,
                index(List.of(entry(PRIVATE, privates.length, privatesAt))),
                privates);
    }

    /** A glyph's width and outline. Each point is given as the way from the one before. */
    static byte[] program(double width, PathIterator outline) {
        ByteArrayOutputStream program = new ByteArrayOutputStream();
        number(program, Math.round(width));
        double[] at = new double[6];
        long[] pen = new long[2];
        for (; !outline.isDone(); outline.next()) {
            int kind = outline.currentSegment(at);
            if (kind == PathIterator.SEG_CLOSE) {
                continue; // the next move closes it
            }
            if (kind == PathIterator.SEG_QUADTO) {
                // The same curve as a cubic one, whose handles reach two thirds of the way to the one control point.
                for (int axis = 0; axis < 2; axis++) {
                    at[4 + axis] = at[2 + axis];
                    at[2 + axis] = (2 * at[axis] + at[4 + axis]) / 3;
                    at[axis] = (2 * at[axis] + pen[axis]) / 3;
                }
            }
            int operator = kind == PathIterator.SEG_MOVETO ? MOVE : kind == PathIterator.SEG_LINETO ? LINE : CURVE;
            for (int i = 0; i < (operator == CURVE ? 6 : 2); i++) {
                number(program, Math.round(at[i]) - pen[i % 2]);
                pen[i % 2] = Math.round(at[i]);
            }
            program.write(operator);
        }
        program.write(END);
        return program.toByteArray();
    }

    private static void number(ByteArrayOutputStream program, long value) {
        if (Math.abs(value) <= 107) {
            program.write((int) value + 139);
        } else {
            program.writeBytes(new byte[] {SHORT, (byte) (value >> 8), (byte) value});
        }
    }

    private static byte[] head(String name, int count, int charsetAt, int rangesAt, int outlinesAt, int fontsAt) {
        byte[] top = join(
                entry(ORDERING, FIRST_STRING, FIRST_STRING + 1, 0),
                entry(FONT_BOX, BOX.stream().mapToInt(Integer::intValue).toArray()),
                entry(GLYPH_COUNT, count),
                entry(CHARSET, charsetAt),
                entry(RANGES, rangesAt),
                entry(PROGRAMS, outlinesAt),
                entry(FONT_DICTIONARIES, fontsAt));
        return join(
                new byte[] {1, 0, 4, 4}, // version 1.0, the header's size, and an offset's
                index(List.of(name.getBytes(US_ASCII))),
                index(List.of(top)),
                index(List.of("Adobe".getBytes(US_ASCII), "Identity".getBytes(US_ASCII))),
                new byte[] {0, 0});
    }

    private static byte[] entry(int operator, int... numbers) {
        ByteBuffer entry = ByteBuffer.allocate(5 * numbers.length + (operator > 0xff ? 2 : 1));
        IntStream.of(numbers).forEach(number -> entry.put((byte) LONG).putInt(number));
        return (operator > 0xff ? entry.putShort((short) operator) : entry.put((byte) operator)).array();
    }

    /** A count, the size of an offset, where each item starts and the last ends, counted from 1, and the items. */
    private static byte[] index(List<byte[]> items) {
        ByteBuffer offsets = ByteBuffer.allocate(7 + 4 * items.size())
                .putShort((short) items.size())
                .put((byte) 4)
                .putInt(1);
        int end = 1;
        for (byte[] item : items) {
            end += item.length;
            offsets.putInt(end);
        }
        return join(offsets.array(), join(items.toArray(byte[][]::new)));
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Stream.of(parts).forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
