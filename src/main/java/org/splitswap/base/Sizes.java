package org.splitswap.base;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sizes in bytes. They are binary however they are spelt: 1K, 1 kB and 1 KiB are all 1,024 bytes. */
public final class Sizes {
    public static final long K = 1L << 10;
    public static final long M = 1L << 20;
    public static final long G = 1L << 30;

    private static final String UNITS = "KMGT";

    private static final String UNIT = " *(?:(kilo|kibi|mega|mebi|giga|gibi|tera|tebi|[kmgt])i?)?(?:b|bytes?)?";
    private static final Pattern SIZE = Pattern.compile(Decimals.PATTERN + UNIT, Pattern.CASE_INSENSITIVE);
    private static final Pattern POWER =
            Pattern.compile("2 *(?:\\^|\\*\\*) *(\\d{1,2})" + UNIT, Pattern.CASE_INSENSITIVE);
    private static final Pattern HEX =
            Pattern.compile("0x(\\p{XDigit}[\\p{XDigit}_]{0,24})(?: +(?:b|bytes?))?", Pattern.CASE_INSENSITIVE);
    private static final Pattern PAGES =
            Pattern.compile("(\\d[\\d,_]{0,20}) *pages?|order[ -]*(\\d{1,2})", Pattern.CASE_INSENSITIVE);

    private Sizes() {}

    /** Reads a size above 0, such as {@code 100K} or {@code 1.5 MiB}. Part of a byte counts as a byte. */
    public static long parse(String text) {
        return parse(text, note -> {});
    }

    /** The same, with a note on a size such as {@code 1.500K}, by which much of the world means 1500K. */
    public static long parse(String text, Consumer<String> notes) {
        return parse(text, Limits.POOL_BYTES, notes);
    }

    /** The same where a page may have a size, so that {@code 3 pages} and {@code order 2} are sizes too. */
    public static long parse(String text, OptionalLong page, Consumer<String> notes) {
        Matcher pages = PAGES.matcher(Decimals.tidy(text));
        if (!pages.matches()) {
            return parse(text, notes);
        }
        if (page.isEmpty()) {
            throw new BadInputException(
                    "'" + text + "' needs the size of a page; give the pool a key such as 'page: 4K'");
        }
        BigDecimal count = pages.group(1) == null ? powerOfTwo(pages.group(2)) : Decimals.parse(pages.group(1), true);
        return within(count.multiply(BigDecimal.valueOf(page.getAsLong())), Limits.POOL_BYTES, text);
    }

    /** Reads an address, or any amount that may be 0, up to a limit. */
    public static long parseFromZero(String text, long most, Consumer<String> notes) {
        return Decimals.tidy(text).matches("(?i)(0x)?0+" + UNIT) ? 0 : parse(text, most, notes);
    }

    private static long parse(String text, long most, Consumer<String> notes) {
        Matcher hex = HEX.matcher(Decimals.tidy(text));
        if (hex.matches()) {
            return within(new BigDecimal(new BigInteger(hex.group(1).replace("_", ""), 16)), most, text);
        }
        Matcher power = POWER.matcher(Decimals.tidy(text));
        if (power.matches()) {
            return within(powerOfTwo(power.group(1)).multiply(bytesOf(power.group(2))), most, text);
        }
        Matcher size = SIZE.matcher(Decimals.tidy(text));
        if (!size.matches()) {
            throw new BadInputException("'" + text + "' is not a size; write it like 100K, 1.5M or 4096");
        }
        String unit = size.group(2);
        BigDecimal bytes = Decimals.parse(size.group(1), unit == null).multiply(bytesOf(unit));
        requirePositive(bytes, text);
        if (unit == null && Decimals.couldBeThousands(size.group(1))) {
            throw new BadInputException(
                    "'%s' is not a whole number of bytes; add a unit or, if the point sets off thousands, write %s"
                            .formatted(text, size.group(1).replace(".", "")));
        }
        if (unit == null && size.group(1).matches(".*\\.\\d{3}|.*\\.\\d*[1-9]\\d*|.*,\\d{1,2}")) {
            throw new BadInputException("'" + text + "' is not a whole number of bytes; add a unit or drop the point");
        }
        long whole = within(bytes, most, text);
        if (Decimals.couldBeThousands(size.group(1))) {
            notes.accept(Decimals.thousandsNote(size.group(), size.group(1), Counts.of(whole, "byte")));
        }
        return whole;
    }

    private static BigDecimal bytesOf(@Nullable String unit) {
        return BigDecimal.valueOf(unit == null ? 1 : K << (10 * UNITS.indexOf(Character.toUpperCase(unit.charAt(0)))));
    }

    private static BigDecimal powerOfTwo(String exponent) {
        return BigDecimal.valueOf(2).pow(Integer.parseInt(exponent));
    }

    private static void requirePositive(BigDecimal bytes, String text) {
        if (bytes.signum() <= 0) {
            throw new BadInputException("a size must be above 0, not '" + text + "'");
        }
    }

    private static long within(BigDecimal bytes, long most, String text) {
        requirePositive(bytes, text);
        if (bytes.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw new PastLimitException("'" + text + "' is past the limit of " + format(most));
        }
        return bytes.setScale(0, RoundingMode.CEILING).longValue();
    }

    /** A short form such as 128K or 7.63M. A whole number of units is always exact: 1,025 bytes is not "1K". */
    public static String format(long bytes) {
        for (int power = UNITS.length(); power > 0; power--) {
            long unit = 1L << (10 * power);
            if (bytes < unit) {
                continue;
            }
            if (bytes % unit == 0) {
                return Long.toString(bytes / unit) + UNITS.charAt(power - 1);
            }
            BigDecimal exact = BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(unit));
            BigDecimal shown = Decimals.shorten(exact);
            for (int decimals = 1; decimals <= 3 && shown.scale() <= 0; decimals++) {
                shown = exact.setScale(decimals, RoundingMode.HALF_UP).stripTrailingZeros();
            }
            if (shown.scale() > 0) {
                return shown.toPlainString() + UNITS.charAt(power - 1);
            }
        }
        return Counts.format(bytes) + " B";
    }

    /** A block of a size, with its article: "a 4K block", "an 8K block". No power of two starts with eleven or eighteen. */
    public static String aBlock(long powerOfTwo) {
        String size = format(powerOfTwo);
        return (size.startsWith("8") ? "an " : "a ") + size + " block";
    }

    /** A form that is never rounded and that {@link #parse} reads back, such as 1152K or 1.5M. */
    public static String exact(long bytes) {
        for (int power = UNITS.length(); power > 0; power--) {
            long unit = 1L << (10 * power);
            if (bytes >= unit && bytes % (unit / 4) == 0) {
                return BigDecimal.valueOf(bytes)
                                .divide(BigDecimal.valueOf(unit))
                                .toPlainString()
                        + UNITS.charAt(power - 1);
            }
        }
        return Long.toString(bytes);
    }

    /** The smallest power of two that is at least {@code bytes}. */
    public static long ceilPowerOfTwo(long bytes) {
        return bytes <= 1 ? 1 : Long.highestOneBit(bytes - 1) << 1;
    }

    /** The order of a power of two: n for 2ⁿ. */
    public static int order(long powerOfTwo) {
        return Long.numberOfTrailingZeros(powerOfTwo);
    }
}
