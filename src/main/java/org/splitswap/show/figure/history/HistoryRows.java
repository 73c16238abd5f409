package org.splitswap.show.figure.history;

import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Rulers;

/**
 * Which operations get a row, and where. Rows are as high as lets the whole run fit, so none moves as more come. Where
 * they cannot all fit, the latest have full rows, and the earlier ones are thin strips above them.
 *
 * <pre>
 *   1–180, every 10th   ▬▬▬▬▬▬▬▬▬▬▬▬     strips
 *   181  alloc A 100K   [A   ][     ]    rows
 *   182  free B         [A   ][     ]
 * </pre>
 *
 * @param strips the operations that have a strip, in order
 * @param first the first operation that has a full row; 0 is the start
 * @param pitch from the top of one full row to the next
 */
record HistoryRows(List<Integer> strips, int stride, Rect overview, int first, double pitch) {
    /** A row has room for a label at this pitch. */
    static final double LEAST_PITCH = 20;

    static final double MOST_PITCH = 52;

    /** Each strip takes a seek in the trace, so there are few. */
    private static final int MOST_STRIPS = 24;

    private static final double LEAST_STRIP = 3;
    private static final double MOST_STRIP = 12;

    /** Under the strips. */
    private static final double GAP = 6;

    /** The rows within an area, up to an operation, of a run that has so many in all. */
    static HistoryRows of(Rect area, int last, int all) {
        double pitch = Math.max(LEAST_PITCH, Math.min(MOST_PITCH, Math.floor(area.height() / (all + 1))));
        int room = Math.max(1, (int) (area.height() / pitch));
        if (last < room || room < 3) {
            return new HistoryRows(List.of(), 1, area.band(area.y(), 0), Math.max(0, last + 1 - room), pitch);
        }
        // The strips take a row's room to begin with, and then more, up to a third.
        int given = Math.min(Math.max(1, room / 3), 1 + (int) ((last + 1 - room) * MOST_STRIP / pitch));
        int first = last + 1 - (room - given);
        Rect overview = area.band(area.y(), given * pitch);
        int stride = (int) Rulers.roundStep(
                first / Math.min(MOST_STRIPS, Math.floor((overview.height() - GAP) / LEAST_STRIP)));
        return new HistoryRows(
                IntStream.iterate(0, operation -> operation < first, operation -> operation + stride)
                        .boxed()
                        .toList(),
                stride,
                overview,
                first,
                pitch);
    }

    /** The place of the strip with an index. */
    Rect strip(int index) {
        double height = (overview.height() - GAP) / strips.size();
        return overview.band(overview.y() + index * height, height - (height >= 2 * LEAST_STRIP ? 1 : 0));
    }

    /** The place of an operation's full row, or one between two. */
    Rect row(double operation) {
        return overview.band(
                overview.bottom() + (operation - first) * pitch, pitch - Math.min(8, Math.floor(pitch / 6)));
    }
}
