package org.splitswap.show.figure.warp;

import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.show.figure.draw.Rect;

/** The part of a region that an access touches, laid out under its arrows. */
interface MemoryLayout {
    void draw();

    /** The top of what it draws. */
    double top();

    /** Where a lane's arrow ends. */
    double arrowX(Touch touch);

    /** Where the lane's bytes are. */
    Rect placeOf(Touch touch);
}
