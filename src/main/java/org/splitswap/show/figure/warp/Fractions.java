package org.splitswap.show.figure.warp;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Makes floats short enough for a lane's column. */
final class Fractions {
    private static final Pattern LONG = Pattern.compile("\\d+\\.\\d{3,}(?![\\deE])");

    private Fractions() {}

    /** Rounds each fraction in a text to two places, or to its first digit if that comes later. */
    static String rounded(String text) {
        return LONG.matcher(text).replaceAll(match -> {
            BigDecimal number = new BigDecimal(match.group());
            return number.setScale(Math.max(2, 1 + number.scale() - number.precision()), RoundingMode.HALF_UP)
                    .toPlainString();
        });
    }
}
