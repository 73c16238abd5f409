package org.splitswap.show.figure.draw;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.Resources;

/** A size and weight of the bundled font. Screen and export measure text here, and so lay it out alike. */
public record Typeface(double size, boolean bold) {
    public static final Typeface BODY = new Typeface(13, false);
    public static final Typeface STRONG = new Typeface(13, true);
    public static final Typeface SMALL = new Typeface(12, false);

    /** Measures the same at any size, and on any machine. */
    public static final FontRenderContext UNHINTED = new FontRenderContext(null, true, true);

    private static final class Loaded {
        static final Font REGULAR = load(false);
        static final Font BOLD = load(true);
    }

    /** The font file of a style: Regular, Bold or Italic. */
    public static InputStream open(String style) {
        return Resources.open("/com/formdev/flatlaf/fonts/inter/Inter-" + style + ".otf");
    }

    /** The font for a text: the bundled one, or the system's for a script that it lacks. */
    public Font fontFor(String text) {
        Font font = isBundled(text)
                ? (bold ? Loaded.BOLD : Loaded.REGULAR)
                : new Font(Font.SANS_SERIF, bold ? Font.BOLD : Font.PLAIN, 1);
        return font.deriveFont((float) size);
    }

    public static boolean isBundled(String text) {
        return Loaded.REGULAR.canDisplayUpTo(text) < 0;
    }

    /** The shape of a text that starts at the origin, on the baseline. */
    public java.awt.Shape outline(String text) {
        return new TextLayout(text, fontFor(text), UNHINTED).getOutline(null);
    }

    public double width(String text) {
        return fontFor(text).getStringBounds(text, UNHINTED).getWidth();
    }

    /** The text, cut short with an ellipsis if it is too wide. */
    public String shorten(String text, double width) {
        // No glyph that counts is narrower than a fifth of the size, which bounds the work for any text.
        int end = Math.min(text.length(), (int) Math.max(0, 5 * width / size));
        if (end == text.length() && width(text) <= width) {
            return text;
        }
        while (end > 0
                && (Character.isHighSurrogate(text.charAt(end - 1)) || width(text.substring(0, end) + "…") > width)) {
            end--;
        }
        return end == 0 ? "" : text.substring(0, end) + "…";
    }

    /** The text broken into lines at spaces. */
    public List<String> wrap(String text, double width) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String word : text.split(" ", -1)) {
            if (!line.isEmpty() && width(line + " " + word) > width) {
                lines.add(line);
                line = "";
            }
            line = line.isEmpty() ? shorten(word, width) : line + " " + word;
        }
        lines.add(line);
        return lines;
    }

    private static Font load(boolean bold) {
        try (InputStream in = open(bold ? "Bold" : "Regular")) {
            return Font.createFont(Font.TRUETYPE_FONT, in);
        } catch (IOException | FontFormatException e) {
            throw new IllegalStateException("Java cannot load fonts here; on Linux, install fontconfig", e);
        }
    }
}
