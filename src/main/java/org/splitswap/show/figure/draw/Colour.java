package org.splitswap.show.figure.draw;

import java.util.Locale;

/** An sRGB colour with no transparency, so that every format and every printer shows it alike. */
public record Colour(int rgb) {
    public int red() {
        return rgb >> 16;
    }

    public int green() {
        return rgb >> 8 & 0xff;
    }

    public int blue() {
        return rgb & 0xff;
    }

    /** The colour a share of the way from this one to another. */
    public Colour towards(Colour other, double share) {
        return new Colour(mix(red(), other.red(), share) << 16
                | mix(green(), other.green(), share) << 8
                | mix(blue(), other.blue(), share));
    }

    /** Black or white, whichever reads better on this colour. */
    public Colour ink() {
        return new Colour(0.299 * red() + 0.587 * green() + 0.114 * blue() > 125 ? 0x111418 : 0xffffff);
    }

    public String hex() {
        return String.format(Locale.ROOT, "#%06x", rgb);
    }

    private static int mix(int from, int to, double share) {
        return (int) Math.round(from + (to - from) * share);
    }
}
