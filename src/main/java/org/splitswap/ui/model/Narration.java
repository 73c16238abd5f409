package org.splitswap.ui.model;

import java.util.List;
import java.util.function.IntFunction;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;

/**
 * What the window says about the picture that is on screen. It follows the animation, and not the cursor that the
 * animation is heading for.
 *
 * @param event the event that is being played or, at rest, was played last
 */
public record Narration(int event, String place, String caption) {
    static Narration of(Viewpoint viewpoint, String caption) {
        Run run = viewpoint.run();
        int event = viewpoint.cursor();
        IntFunction<String> ofAll = count -> viewpoint.hidesFuture() ? "" : " of " + Counts.format(count);
        String place = "Step %s%s: %s · event %s%s%s"
                .formatted(
                        Counts.format(viewpoint.step()),
                        ofAll.apply(run.steps()),
                        viewpoint.narrator().heading(viewpoint.step()),
                        Counts.format(event + 1),
                        ofAll.apply(run.trace().size()),
                        run.timeline().isEmpty()
                                ? ""
                                : " · " + Times.format(run.trace().timeAt(event)));
        return new Narration(event, place, caption);
    }

    /** All that the words about a picture depend on. */
    static List<Object> basis(Viewpoint shown) {
        return List.of(shown.run(), shown.cursor(), shown.nearestCursor(), shown.showsWholeStep(), shown.hidesFuture());
    }
}
