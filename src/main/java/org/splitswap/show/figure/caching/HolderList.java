package org.splitswap.show.figure.caching;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.splitswap.base.Counts;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.MemoryHolder;
import org.splitswap.runtime.memory.caching.PythonLine;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.caching.CacheWords;

/** The lines of Python that hold the most memory, which is also the key to the blocks' colours. */
final class HolderList {
    private static final double LINE = 18;
    private static final double SIZE_COLUMN = 64;

    /** Every frame of an animation asks, and the answer takes a walk through all blocks. */
    private static final Map<CachingState, List<MemoryHolder>> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private HolderList() {}

    static void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        CachingState cache = (CachingState) viewpoint.nearest().pool();
        CacheWords words = new CacheWords(cache);
        Palette palette = viewpoint.palette();
        LineColours colours = new LineColours(viewpoint, cache);
        List<MemoryHolder> holders = KNOWN.computeIfAbsent(cache, MemoryHolder::of);
        int room = Math.max(1, Math.min(Palette.SERIES + 4, (int) (area.height() / LINE) - 1));
        int named = holders.size() > room ? room - 1 : holders.size();
        sketch.text(
                "Allocated, by line of Python", area.x(), area.y() + 9, Anchor.START, Typeface.SMALL, palette.muted());
        for (int index = 0; index < Math.min(room, holders.size()); index++) {
            List<MemoryHolder> group = holders.subList(index, index < named ? index + 1 : holders.size());
            Optional<PythonLine> line = index < named ? group.get(0).line() : Optional.empty();
            String name = index < named
                    ? line.map(CacheWords::line).orElse("no line recorded")
                    : Counts.of(group.size(), "other line");
            String size =
                    words.size(group.stream().mapToLong(MemoryHolder::bytes).sum());
            Rect row = area.band(area.y() + (index + 1) * LINE + 1, LINE);
            if (index < named) {
                sketch.box(new Rect(row.x(), row.y() + 3, 12, 12), colours.of(line), null);
            }
            sketch.text(size, row.x() + SIZE_COLUMN, row.centreY(), Anchor.END, Typeface.SMALL, palette.text());
            double width = row.width() - SIZE_COLUMN - 6;
            String shown = Typeface.SMALL.width(name) <= width
                    ? name
                    : line.map(CacheWords::brief).orElse(name);
            sketch.text(
                    Typeface.SMALL.shorten(shown, width),
                    row.x() + SIZE_COLUMN + 6,
                    row.centreY(),
                    Anchor.START,
                    Typeface.SMALL,
                    palette.text());
            sketch.spot(
                    row,
                    Target.none(),
                    () -> "%s\n%s in %s"
                            .formatted(
                                    line.map(known -> "%s, line %s, in %s"
                                                    .formatted(known.file(), known.line(), known.function()))
                                            .orElse(name),
                                    size,
                                    Counts.of(
                                            group.stream()
                                                    .mapToLong(MemoryHolder::blocks)
                                                    .sum(),
                                            "block")));
        }
    }
}
