package org.splitswap.show.figure.warp;

import java.util.List;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.Footprint;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;

/** Shares the room under the lanes among the accesses of a statement. */
final class AccessBands {
    private static final double LEAST = 78;
    private static final double ROOMY = 92;

    /** Longer arrows show no more. */
    private static final double TALLEST = 150;

    /** For an access to several rows of local memory, which lie one under another. */
    private static final double LOCAL_SHARE = 1.45;

    private AccessBands() {}

    static double wantedHeight(WarpScene scene, List<WarpEvent.Access> accesses) {
        return ROOMY
                * accesses.stream()
                        .limit(3)
                        .mapToDouble(access -> share(scene, access))
                        .sum();
    }

    /** Returns where the room of all the step's accesses ends. If not all fit, the latest that have happened are drawn. */
    static double draw(Sketch sketch, WarpScene scene, LaneColumns columns, Rect area) {
        List<WarpEvent.Access> all = scene.inStep(WarpEvent.Access.class);
        int room = Math.max(1, Math.min(all.size(), (int) (area.height() / LEAST)));
        int first = Math.max(0, scene.played.size() - room);
        double shares = all.subList(first, first + room).stream()
                .mapToDouble(access -> share(scene, access))
                .sum();
        double y = area.y();
        for (int index = first; index < scene.played.size(); index++) {
            double height = share(scene, all.get(index)) * Math.min(TALLEST, area.height() / shares);
            String count = room < all.size() ? " · %s of %s".formatted(index + 1, all.size()) : "";
            new AccessBand(sketch, scene, columns, scene.played.get(index)).draw(area.band(y, height - 3), count);
            y += height;
        }
        return area.y() + Math.min(TALLEST * shares, area.height());
    }

    private static double share(WarpScene scene, WarpEvent.Access access) {
        return scene.after.regions().get(access.region()).space() == Space.LOCAL
                        && access.coverage().banks().values().stream()
                                        .flatMap(List::stream)
                                        .map(word -> word / Footprint.BANKS)
                                        .distinct()
                                        .count()
                                > 2
                ? LOCAL_SHARE
                : 1;
    }
}
