package org.splitswap.cli;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.show.export.Export;
import org.splitswap.show.export.Style;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import picocli.CommandLine.Option;

/** How a picture looks, and the times that it shows. */
final class StyleOption {
    @Option(names = "--from", paramLabel = "T", description = "Where the timeline starts, such as 10ms.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "T", description = "Where the timeline ends.")
    private @Nullable String to;

    @Option(
            names = "--preset",
            paramLabel = "P",
            description = "slide (16:9), slide-4-3, print (greyscale, 4200 pixels) or plain (the default).")
    private String preset = "plain";

    @Option(names = "--width", paramLabel = "PX", description = "The width in pixels. Default: 1920, or the preset's.")
    private @Nullable String width;

    @Option(names = "--theme", paramLabel = "THEME", description = "light (the default), dark, contrast or print.")
    private @Nullable String theme;

    @Option(names = "--bare", description = "The drawing alone, cropped, on a clear background.")
    private boolean bare;

    Style style() {
        Style usual = Keywords.parse(preset, "preset", Style.Preset.class).style();
        return new Style(
                theme == null ? usual.palette() : Keywords.parse(theme, "theme", Palette.class),
                width == null ? usual.widthPixels() : Style.parseWidth(width),
                usual.slide(),
                bare);
    }

    /** The range of times within a run that ends at a given time, if one was asked for. */
    Optional<LongFunction<Range>> times(Consumer<String> notes) {
        Optional<Long> fromNanos = Optional.ofNullable(from).map(time -> Times.parse(time, notes));
        Optional<Long> toNanos = Optional.ofNullable(to).map(time -> Times.parse(time, notes));
        return fromNanos.or(() -> toNanos).map(given -> endNanos -> Export.times(fromNanos, toNanos, endNanos, "--"));
    }

    /** An axis may go on past the end, so that two slides can share it, but not unremarked. */
    static void noteOvershoot(Range shown, long endNanos, Terminal terminal) {
        if (shown.to() > endNanos) {
            terminal.note("--to lies past the end at %s, so nothing follows that."
                    .formatted(Times.exact(endNanos, Times.unitFor(endNanos))));
        }
    }
}
