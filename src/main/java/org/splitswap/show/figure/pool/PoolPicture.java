package org.splitswap.show.figure.pool;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;

/** How one family of allocators is drawn. With no range chosen, a picture shows the whole pool, or follows the current event. */
public interface PoolPicture {
    void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Optional<Range> chosen);

    /** Where {@link #draw} lays the addresses, for zooming and for clicks. */
    Axis axis(Rect area, Viewpoint viewpoint, Optional<Range> chosen);

    /** All the addresses that there are to see. */
    default Range whole(Run run) {
        return new Range(0, run.layout().size());
    }

    /** Its height on a slide. */
    default double posterHeight(Viewpoint viewpoint) {
        return 330;
    }

    /** Names the marks of its own for an export's legend, each with a way to draw it. Blocks, holes and waste are named already. */
    default void keys(Sketch sketch, Palette palette, BiConsumer<String, Consumer<Rect>> key) {}
}
