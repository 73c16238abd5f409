package org.splitswap.show.export.paint;

import java.math.BigDecimal;

/** Numbers as SVG, PDF and TeX all read them: with a point, no exponent and no needless zeros. */
final class Digits {
    private Digits() {}

    static String of(double value, int places) {
        long scaled = Math.round(value * Math.pow(10, places));
        int kept = places;
        for (; kept > 0 && scaled % 10 == 0; kept--) {
            scaled /= 10;
        }
        return BigDecimal.valueOf(scaled, kept).toPlainString();
    }
}
