package org.splitswap.base;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times in nanoseconds. */
public final class Times {
    public static final long MICROSECOND = 1_000;
    public static final long MILLISECOND = 1_000_000;
    public static final long SECOND = 1_000_000_000;

    // Keyboards produce both the micro sign and the Greek mu.
    private static final Pattern TIME = Pattern.compile(Decimals.PATTERN + " *([nuµμm]?)s", Pattern.CASE_INSENSITIVE);

    private Times() {}

    /** Reads a time such as {@code 16ms} or {@code 1.5 µs}. Only 0 may go without a unit. */
    public static long parse(String text) {
        return parse(text, note -> {});
    }

    /** The same, with a note on a time such as {@code 1.500ms}, by which much of the world means 1500ms. */
    public static long parse(String text, Consumer<String> notes) {
        String tidy = Decimals.tidy(text);
        if (tidy.equals("0")) {
            return 0;
        }
        Matcher time = TIME.matcher(tidy);
        if (!time.matches()) {
            throw new BadInputException("'" + text + "' is not a time; write a number and ns, us, ms or s, like 16ms");
        }
        long unit =
                switch (time.group(2).toLowerCase(Locale.ROOT)) {
                    case "n" -> 1;
                    case "m" -> MILLISECOND;
                    case "" -> SECOND;
                    default -> MICROSECOND;
                };
        BigDecimal nanos = Decimals.parse(time.group(1), false).multiply(BigDecimal.valueOf(unit));
        if (nanos.signum() < 0) {
            throw new BadInputException("a time cannot be negative: '" + text + "'");
        }
        if (nanos.compareTo(BigDecimal.valueOf(Limits.TIME_NANOS)) > 0) {
            throw new PastLimitException("'" + text + "' is past the limit of " + format(Limits.TIME_NANOS));
        }
        if (Decimals.couldBeThousands(time.group(1))) {
            String meaning = new BigDecimal(time.group(1)).stripTrailingZeros().toPlainString() + " " + symbol(unit);
            notes.accept(Decimals.thousandsNote(tidy, time.group(1), meaning));
        }
        return nanos.setScale(0, RoundingMode.HALF_UP).longValue();
    }

    /** A form that {@link #parse} reads back exactly and with no note, such as 1.5ms, or 1234µs for 1.234 ms. */
    public static String typed(long nanos) {
        long unit = unitFor(nanos);
        String number =
                BigDecimal.valueOf(nanos).divide(BigDecimal.valueOf(unit)).toPlainString();
        return Decimals.couldBeThousands(number)
                ? number.replace(".", "") + symbol(unit / 1000)
                : number + symbol(unit);
    }

    /** Three significant digits in the unit that suits, such as 1.56 ms. */
    public static String format(long nanos) {
        long unit = unitFor(nanos);
        return Decimals.shorten(BigDecimal.valueOf(nanos).divide(BigDecimal.valueOf(unit)))
                        .toPlainString() + " " + symbol(unit);
    }

    /** Every digit of a time in the given unit, so that neighbouring ticks of an axis always differ. */
    public static String exact(long nanos, long unit) {
        return BigDecimal.valueOf(nanos).divide(BigDecimal.valueOf(unit)).toPlainString() + " " + symbol(unit);
    }

    /** The largest unit that a time fills; milliseconds for 0. */
    public static long unitFor(long nanos) {
        long unit = nanos == 0 ? MILLISECOND : SECOND;
        while (nanos != 0 && unit > Math.abs(nanos)) {
            unit /= 1000;
        }
        return unit;
    }

    private static String symbol(long unit) {
        return unit == SECOND ? "s" : unit == MILLISECOND ? "ms" : unit == MICROSECOND ? "µs" : "ns";
    }
}
