package org.splitswap.show.export.paint;

import java.awt.geom.PathIterator;
import java.text.Bidi;
import java.text.Normalizer;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.show.figure.draw.Typeface;

/**
 * Any text as LaTeX that prints just that, in ASCII and with no package or font encoding of its own. What LaTeX has no
 * command for is drawn as outlines.
 */
final class TexText {
    /** Outlines are in hundredths of a point, for type of 10 points. */
    private static final int EM = 1000;

    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cf}\\p{Cs}]");

    /** A letter with its accents, or any other character. */
    private static final Pattern CHARACTER = Pattern.compile("\\P{M}\\p{M}*+|\\p{M}++");

    /** Each of these joins the next character into another sign: a dash, a quotation mark or an inverted mark. */
    private static final String LIGATURES = "-',";

    /** Signs come from the mathematics fonts where they can. Without cm-super, the text ones are Type 3 bitmaps. */
    private static final Map<String, String> COMMANDS = pairs("""
            # \\#  % \\%  & \\&  _ \\_  $ $\\$$  { $\\{$  } $\\}$  \\ $\\backslash$  ^ \\^{}  ~ \\~{}  ` \\`{}
            < $<$  > $>$  | $|$  " {\\ttfamily\\char34}
            … \\dots{}  – --{}  — ---{}  ‘ `{}  ’ '{}  “ ``{}  ” ''{}  ‐ -{}  ‑ -{}
            · $\\cdot$  • $\\bullet$  − $-$  × $\\times$  ÷ $\\div$  ± $\\pm$  ≈ $\\approx$  ≠ $\\neq$  ≤ $\\leq$  ≥ $\\geq$
            → $\\rightarrow$  ← $\\leftarrow$  ↑ $\\uparrow$  ↓ $\\downarrow$  ↔ $\\leftrightarrow$  ∞ $\\infty$  ⊕ $\\oplus$
            µ $\\mu$  μ $\\mu$  ° $^\\circ$  ² $^2$  ³ $^3$  ⁿ $^n$
            ß \\ss{}  æ \\ae{}  Æ \\AE{}  œ \\oe{}  Œ \\OE{}  ø \\o{}  Ø \\O{}  ł \\l{}  Ł \\L{}  ı \\i{}
            """);

    private static final Map<String, String> ACCENTS = pairs("""
            \u0300 \\`  \u0301 \\'  \u0302 \\^  \u0303 \\~  \u0304 \\=  \u0306 \\u  \u0307 \\.  \u0308 \\"  \u030a \\r
            \u030b \\H  \u030c \\v  \u0323 \\d  \u0327 \\c
            """);

    private TexText() {}

    static String escape(String text, boolean bold) {
        String spaced = text.replaceAll("[\\p{Cc}\\p{Z}]", " ");
        if (Bidi.requiresBidi(spaced.toCharArray(), 0, spaced.length())) {
            return outlines(spaced, bold); // TeX would put its parts in the wrong order
        }
        StringBuilder tex = new StringBuilder();
        StringBuilder foreign = new StringBuilder();
        Matcher character = CHARACTER.matcher(UNSEEN.matcher(spaced).replaceAll(""));
        while (character.find()) {
            Optional<String> command = command(character.group());
            if (command.isEmpty()) {
                foreign.append(character.group());
                continue;
            }
            tex.append(outlines(foreign.toString(), bold));
            foreign.setLength(0);
            char before = tex.isEmpty() ? ' ' : tex.charAt(tex.length() - 1);
            boolean joins = (LIGATURES.indexOf(before) >= 0 && command.get().charAt(0) == before)
                    || ("!?".indexOf(before) >= 0 && command.get().startsWith("`"));
            tex.append(joins ? "\\kern0pt{}" : before == ' ' && command.get().equals(" ") ? "\\" : "")
                    .append(command.get());
        }
        return tex + outlines(foreign.toString(), bold);
    }

    private static Optional<String> command(String character) {
        if (COMMANDS.containsKey(character) || character.matches("[ -~]")) {
            return Optional.of(COMMANDS.getOrDefault(character, character));
        }
        String parts = Normalizer.normalize(character, Normalizer.Form.NFD);
        return parts.matches("[A-Za-z].")
                ? Optional.ofNullable(ACCENTS.get(parts.substring(1)))
                        .map(accent -> accent + "{" + parts.substring(0, 1).replace("i", "\\i") + "}")
                : Optional.empty();
    }

    private static String outlines(String text, boolean bold) {
        if (text.isEmpty()) {
            return "";
        }
        Typeface face = new Typeface(EM, bold);
        StringBuilder path = new StringBuilder();
        double[] at = new double[6];
        // Straight pieces within a five-hundredth of the type size, which no projector shows.
        for (PathIterator outline = face.outline(text).getPathIterator(null, 2); !outline.isDone(); outline.next()) {
            int kind = outline.currentSegment(at);
            if (kind != PathIterator.SEG_CLOSE) {
                path.append(kind == PathIterator.SEG_MOVETO ? "%\n\\M" : "\\D")
                        .append(Math.round(at[0]))
                        .append(',')
                        .append(Math.round(at[1]))
                        .append(';');
            }
        }
        return "\\outlines{" + Math.round(face.width(text)) + "}{" + path + "}";
    }

    private static Map<String, String> pairs(String words) {
        String[] each = words.strip().split("\\s+", -1);
        return IntStream.range(0, each.length / 2)
                .boxed()
                .collect(Collectors.toUnmodifiableMap(pair -> each[2 * pair], pair -> each[2 * pair + 1]));
    }
}
