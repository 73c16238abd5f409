package org.splitswap.show.export;

import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.show.figure.draw.Palette;

/**
 * How large a picture is, and in which colours.
 *
 * @param slide whether it has the shape of a 16:9 slide, whatever it shows
 */
public record Style(Palette palette, int widthPixels, boolean slide) {
    public static final Style USUAL = Preset.PLAIN.style();

    /** Below this a poster's text is no longer text. */
    private static final int LEAST_WIDTH = 200;

    /** Styles for the usual purposes. */
    public enum Preset {
        PLAIN,
        SLIDE,
        /** Greyscale, seven inches wide at 600 dots an inch. */
        PRINT;

        public Style style() {
            return this == PRINT
                    ? new Style(Palette.PRINT, 4200, false)
                    : new Style(Palette.LIGHT, 1920, this == SLIDE);
        }
    }

    public static int parseWidth(String text) {
        return Counts.parse(text, "pixels a side", LEAST_WIDTH, Limits.PICTURE_PIXELS);
    }
}
