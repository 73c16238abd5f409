package org.splitswap.ui.dialog;

import java.util.Optional;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.draw.Range;

/** What the window shows, which is what an export starts from. */
public interface ViewsOnScreen {
    /** What a view is zoomed to, if it is on screen and can be. */
    Optional<Range> range(View view);

    /** The view that the user most likely wants to export. */
    View leading(Run run);
}
