package org.splitswap.show.figure.timeline;

import org.splitswap.base.trace.Span;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;

/** The rings round spans that belong to the selection: strong for the span itself, and thin for the rest of its frame. */
final class Highlights {
    private Highlights() {}

    static void ring(Sketch sketch, Rect box, Palette palette, boolean strong) {
        if (strong) {
            sketch.halo(box, palette.text());
        } else {
            sketch.box(box.inset(-0.5, -0.5), null, Pen.solid(palette.text(), 1.2));
        }
    }

    /** Whether a span that is lit is so for its own sake, and not only because another span of its frame is selected. */
    static boolean isStrong(Span<?> span, Viewpoint viewpoint) {
        return !(viewpoint.selection() instanceof Target.OfSpan selected) || selected.event() == span.startEvent();
    }

    /** A loop may issue the same command twice, and then the event tells which was clicked. */
    static boolean isSelected(Span<Subject> span, Viewpoint viewpoint) {
        return viewpoint.selection() instanceof Target.OfSpan selected
                && selected.subject() instanceof FrameStage
                && selected.subject().equals(span.what())
                && (selected.event() == span.startEvent()
                        || !(viewpoint.eventAt(selected.event()).orElse(null) instanceof TaskEvent.Start));
    }
}
