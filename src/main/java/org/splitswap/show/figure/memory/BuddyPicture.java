package org.splitswap.show.figure.memory;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.pool.PoolPicture;

/** The buddy allocator's picture. */
public final class BuddyPicture implements PoolPicture {
    @Override
    public void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        PoolFigure.draw(sketch, area, viewpoint, PoolGeometry.of(area, viewpoint, chosen));
    }

    @Override
    public Axis axis(Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        return PoolGeometry.of(area, viewpoint, chosen).axis();
    }

    @Override
    public double posterHeight(Viewpoint viewpoint) {
        return PoolPicture.super.posterHeight(viewpoint)
                + BuddyInfo.HEIGHT
                + (viewpoint.binary() ? BinaryAddresses.HEIGHT : 0);
    }

    @Override
    public void keys(Sketch sketch, Palette palette, BiConsumer<String, Consumer<Rect>> key) {
        key.accept("split", rect -> sketch.box(rect, palette.wash(), null));
    }
}
