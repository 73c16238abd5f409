package org.splitswap.show.figure.warp;

import org.splitswap.show.figure.draw.Rect;

/** Where each lane's column is. Left of them stand the names of the rows. */
record LaneColumns(Rect area, int lanes) {
    /** Enough for "32 sectors" in large type. */
    private static final double NAMES = 112;

    /** Beyond this a lane no longer looks like one of a row. */
    private static final double WIDEST = 92;

    /** All that lies right of the names. */
    Rect plot(Rect row) {
        return row.across(area.x() + NAMES, area.right());
    }

    Rect names(Rect row) {
        return row.across(area.x(), area.x() + NAMES - 8);
    }

    double pitch() {
        return Math.min(WIDEST, plot(area).width() / lanes);
    }

    Rect cell(int lane, Rect row) {
        double left = plot(area).x() + lane * pitch();
        return row.across(left, left + pitch()).inset(Math.min(2, pitch() / 16), 0);
    }

    double centre(int lane) {
        return plot(area).x() + (lane + 0.5) * pitch();
    }
}
