package org.splitswap.show.export;

import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.show.export.paint.Page;
import org.splitswap.show.export.paint.Slide;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.paper.Exportable;

/**
 * How large a picture is, and in which colours.
 *
 * @param slide the shape that it has, whatever it shows
 * @param bare whether it is the drawing alone, cropped, on a clear background. A slide's shape then only guides its height.
 */
public record Style(Palette palette, int widthPixels, Optional<Slide> slide, boolean bare) {
    public static final Style USUAL = Preset.PLAIN.style();

    /** Below this a poster's text is no longer text. */
    private static final int LEAST_WIDTH = 200;

    /** Styles for the usual purposes. */
    public enum Preset {
        PLAIN,
        SLIDE,
        SLIDE_4_3,
        /** Greyscale, seven inches wide at 600 dots an inch. */
        PRINT;

        public Style style() {
            return switch (this) {
                case PLAIN -> new Style(Palette.LIGHT, 1920, Optional.empty(), false);
                case SLIDE -> new Style(Palette.LIGHT, 1920, Optional.of(Slide.WIDE), false);
                case SLIDE_4_3 -> new Style(Palette.LIGHT, 1920, Optional.of(Slide.NARROW), false);
                case PRINT -> new Style(Palette.PRINT, 4200, Optional.empty(), false);
            };
        }
    }

    public static int parseWidth(String text) {
        return Counts.parse(text, "pixels a side", LEAST_WIDTH, Limits.PICTURE_PIXELS);
    }

    public Page page(Exportable subject) {
        return page(subject, spareHeight(subject));
    }

    /** What a slide leaves over round a subject, or lacks. */
    double spareHeight(Exportable subject) {
        return slide.map(shape -> {
                    Figure usual = subject.figure();
                    return shape.heightFor(usual.width()) - usual.height();
                })
                .orElse(0.0);
    }

    Page page(Exportable subject, double extraHeight) {
        if (bare) {
            return Page.bare(subject.title(), subject.bare(extraHeight), subject.palette());
        }
        Page page = Page.plain(subject.title(), subject.figure(extraHeight), subject.palette());
        return page.withFrame(slide.map(shape -> shape.around(page.figure())).orElse(page.frame()));
    }

    double widthPoints() {
        return slide.orElse(Slide.WIDE).widthPoints();
    }
}
