package org.splitswap.show.figure;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.RingSettings;

/** When the simulated display refreshes, in the times of a run. */
public record Refreshes(DisplaySettings display, long originNanos) {
    /** Empty unless a frame was presented. A live run that has lost its beginning has lost time 0 too, so its first showing fixes the phase. */
    public static Optional<Refreshes> of(Run run) {
        Optional<DisplaySettings> display = run.ring().flatMap(RingSettings::display);
        if (display.isEmpty() || run.timeline().display().isEmpty()) {
            return Optional.empty();
        }
        DisplaySettings settings = display.get();
        List<Span<DisplayEvent.Show>> screen = run.timeline().display().screen().spans();
        if (screen.size() < 2 || run.trace().stateAt(Trace.START).ring().shown().isEmpty()) {
            return Optional.of(new Refreshes(settings, 0));
        }
        Span<DisplayEvent.Show> first = screen.get(1);
        long refresh = first.startNanos() - Math.round(first.what().scanned() * settings.refreshNanos(1));
        return Optional.of(new Refreshes(
                settings, refresh - settings.refreshNanos(settings.refreshAt(Math.max(0, refresh)) + 1)));
    }

    public long nanosOf(long number) {
        return originNanos + display.refreshNanos(number);
    }

    /** The number of the refresh that is under way at a time. */
    public long at(long timeNanos) {
        return display.refreshAt(timeNanos - originNanos);
    }

    /** The refresh in which a frame came on screen. One that does not tear does so at its start, give or take a rounding. */
    public long of(Span<DisplayEvent.Show> shown) {
        return at(shown.startNanos() + (shown.what().tears() ? 0 : 2));
    }

    /** Such as "60 Hz, fifo". */
    public String words() {
        return "%s Hz, %s"
                .formatted(
                        BigDecimal.valueOf(display.hertz()).stripTrailingZeros().toPlainString(),
                        Keywords.of(display.mode()));
    }
}
