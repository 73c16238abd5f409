package org.splitswap.runtime.lang.token;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of numbers and characters as they are written, and what is wrong with a stray character. */
public final class Literals {
    private static final Pattern WHOLE =
            Pattern.compile("(?i)(?:0x([0-9a-f]+)|0b([01]+)|(0[0-7]*)|([1-9][0-9]*))(u?l{0,2}|l{1,2}u)");
    private static final Pattern REAL = Pattern.compile(
            "(?i)((\\d+\\.\\d*|\\.\\d+)(e[+-]?\\d+)?|\\d+e[+-]?\\d+|0x([0-9a-f]+\\.?[0-9a-f]*|\\.[0-9a-f]+)p[+-]?\\d+)f?");
    private static final Pattern CODE = Pattern.compile("\\\\(?:x([0-9a-fA-F]{1,2})|([0-7]{1,3}))");
    private static final int[] RADIX_OF_GROUP = {0, 16, 2, 8, 10};

    /** A whole number with the type that C gives it. */
    public record Whole(long value, boolean unsigned, boolean isLong) {}

    private Literals() {}

    public static boolean isReal(Token number) {
        return REAL.matcher(number.text()).matches();
    }

    public static Whole whole(Token number) {
        Matcher parts = WHOLE.matcher(number.text());
        if (!parts.matches()) {
            throw number.fault(number.shown() + " is not a number" + hint(number.text()));
        }
        int group = 1;
        while (parts.group(group) == null) {
            group++;
        }
        BigInteger value = new BigInteger(parts.group(group), RADIX_OF_GROUP[group]);
        int bits = value.bitLength();
        if (bits > Long.SIZE) {
            throw number.fault(number.shown() + " is too large even for a long");
        }
        String suffix = parts.group(5).toLowerCase(Locale.ROOT);
        boolean mayBeUnsigned = suffix.contains("u") || RADIX_OF_GROUP[group] != 10;
        boolean isLong = suffix.contains("l") || bits > (mayBeUnsigned ? 32 : 31);
        return new Whole(value.longValue(), suffix.contains("u") || bits == (isLong ? 64 : 32), isLong);
    }

    private static String hint(String text) {
        if (text.matches("0\\d+")) {
            return "; a leading 0 makes it octal, so leave the 0 out";
        }
        if (REAL.matcher(text.substring(0, text.length() - 1)).matches() && text.matches(".*[lLhHdD]")) {
            return " here: the only real type is float, so end it in f";
        }
        if (text.matches("\\d+[fF]")) {
            return "; a float needs a point, as in " + text.substring(0, text.length() - 1) + ".0f";
        }
        return text.matches("\\d+\\p{L}\\w*") ? ", and a name cannot start with a digit" : "";
    }

    public static int character(Token literal) {
        String inside = literal.text().substring(1, literal.text().length() - 1);
        if (inside.length() == 1 && inside.charAt(0) < 128) {
            return inside.charAt(0);
        }
        Matcher code = CODE.matcher(inside);
        if (code.matches()) {
            return (byte)
                    (code.group(1) != null ? Integer.parseInt(code.group(1), 16) : Integer.parseInt(code.group(2), 8));
        }
        int escape = inside.length() == 2 && inside.charAt(0) == '\\' ? "ntrbfav\\'\"?".indexOf(inside.charAt(1)) : -1;
        if (escape < 0) {
            throw literal.fault("expected one ASCII character between the single quotes");
        }
        return "\n\t\r\b\f\007\013\\'\"?".charAt(escape);
    }

    static CodeFault stray(Token token) {
        int first = token.text().codePointAt(0);
        String typographic = "%s is a typographic %s, as slides and word processors make them; type %s instead";
        String reason =
                switch (first) {
                    case '"', '\'' -> "this quote is not closed on its line";
                    case '“', '”', '„' -> typographic.formatted(token.text(), "quote", "\"");
                    case '‘', '’', '‚' -> typographic.formatted(token.text(), "quote", "'");
                    case '–', '—', '−', '‐', '‑' -> typographic.formatted(token.text(), "dash", "- or --");
                    case '…' -> typographic.formatted(token.text(), "ellipsis", "the code that it stands for");
                    case '×', '∗' -> typographic.formatted(token.text(), "sign", "*");
                    case '≤' -> typographic.formatted(token.text(), "sign", "<=");
                    case '≥' -> typographic.formatted(token.text(), "sign", ">=");
                    case '≠' -> typographic.formatted(token.text(), "sign", "!=");
                    case '`' -> "the character '`' has no meaning in C; if it marks code on a web page, leave it out";
                    case 0, 0xFFFD -> "this is not text in UTF-8; save the file as UTF-8";
                    default ->
                        "the character %s has no meaning in C"
                                .formatted(first > ' ' && first < 127 ? token.shown() : named(first));
                };
        return token.fault(reason);
    }

    private static String named(int character) {
        String name = Character.getName(character);
        return "U+%04X".formatted(character) + (name == null ? "" : " (" + name.toLowerCase(Locale.ROOT) + ")");
    }
}
