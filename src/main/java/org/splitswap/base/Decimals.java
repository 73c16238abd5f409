package org.splitswap.base;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;

/** Reads and writes the number in front of a unit. */
final class Decimals {
    /** Digits with separators. The bound keeps absurd input from costing time. */
    static final String PATTERN = "([+-]?[0-9.,][0-9.,_]{0,40})";

    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?");
    private static final Pattern TWO_READINGS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

    private static final Pattern POINT_OR_THOUSANDS = Pattern.compile("\\+?[1-9]\\d{0,2}\\.\\d{3}");

    private Decimals() {}

    /** Whether a number such as {@code 1.500} is a thousand times as much where a point sets off the thousands. */
    static boolean couldBeThousands(String number) {
        return POINT_OR_THOUSANDS.matcher(number).matches();
    }

    /** Says how a value was read whose number {@link #couldBeThousands}, and how to write the other meaning. */
    static String thousandsNote(String text, String number, String meaning) {
        return "'%s' is read as %s, with a decimal point. If the point sets off thousands, write %s."
                .formatted(text, meaning, text.replace(number, number.replace(".", "")));
    }

    /**
     * Reads {@code 1.5}, {@code 1,5}, {@code 1_000} or {@code 1,000,000}.
     *
     * @param wholeOnly whether a fraction would be meaningless, which settles what {@code 1,500} means
     */
    static BigDecimal parse(String number, boolean wholeOnly) {
        String digits = number.replace("_", "");
        if (!wholeOnly && TWO_READINGS.matcher(digits).matches()) {
            throw new BadInputException("'%s' could mean %s or %s; write one of those"
                    .formatted(number, digits.replace(",", ""), digits.replace(',', '.')));
        }
        try {
            return new BigDecimal(
                    GROUPED.matcher(digits).matches() ? digits.replace(",", "") : digits.replace(',', '.'));
        } catch (NumberFormatException e) {
            throw new BadInputException("'" + number + "' is not a number");
        }
    }

    /** The text with no-break spaces made plain and its ends trimmed. */
    static String tidy(String text) {
        return text.replaceAll("\\h", " ").strip();
    }

    /** Three significant digits, but never fewer than the whole part has. */
    static BigDecimal shorten(BigDecimal value) {
        int wholeDigits = value.precision() - value.scale();
        return value.round(new MathContext(Math.max(3, wholeDigits))).stripTrailingZeros();
    }
}
