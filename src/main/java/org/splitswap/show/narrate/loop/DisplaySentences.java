package org.splitswap.show.narrate.loop;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.DisplaySettings;

/** What the simulated display does with a frame, and why its mode makes it so. */
public record DisplaySentences(DisplaySettings display) {
    public static DisplaySentences of(Run run) {
        return new DisplaySentences(run.ring().orElseThrow().display().orElseThrow());
    }

    /** "simulated display (60 Hz, fifo)". */
    public String name() {
        return "simulated display (" + setting() + ")";
    }

    /** "60 Hz, fifo". */
    public String setting() {
        return "%s Hz, %s"
                .formatted(
                        BigDecimal.valueOf(display.hertz())
                                .setScale(2, RoundingMode.HALF_UP)
                                .stripTrailingZeros()
                                .toPlainString(),
                        Keywords.of(display.mode()));
    }

    public String of(DisplayEvent event) {
        if (event instanceof DisplayEvent.Arrive arrive) {
            return "Frame %s reaches the simulated display, %s.".formatted(event.frame(), whatAwaits(arrive));
        }
        if (event instanceof DisplayEvent.Show show) {
            return shown(show)
                    + show.replaces()
                            .map(old -> " The screen lets go of frame %s, in %s."
                                    .formatted(old.frame(), LoopWords.set(old.set())))
                            .orElse("");
        }
        return event instanceof DisplayEvent.Drop drop
                ? "Frame %s is dropped unseen, because a mailbox holds one frame and frame %s came before the next refresh. That lets go of %s."
                        .formatted(event.frame(), drop.by(), LoopWords.set(event.set()))
                : "The simulated display refreshes and shows frame %s again, because no newer frame is ready."
                        .formatted(event.frame());
    }

    private String whatAwaits(DisplayEvent.Arrive arrive) {
        return switch (display.mode()) {
            case FIFO ->
                arrive.behind() == 0
                        ? "and waits for a refresh, because fifo swaps only then"
                        : "and queues behind %s, because fifo shows every frame, one at each refresh"
                                .formatted(Counts.of(arrive.behind(), "other"));
            case MAILBOX -> "and waits in the mailbox for a refresh, unless a newer frame comes first";
            case IMMEDIATE -> "which in immediate mode does not wait for a refresh";
        };
    }

    /** One sentence. */
    public String shown(DisplayEvent.Show show) {
        if (show.tears()) {
            return "Tear: frame %s is swapped in while a refresh is under way, so the top %s of the screen still shows what came before."
                    .formatted(
                            show.frame(),
                            show.scanned() < 0.01 ? "edge" : Math.min(99, Math.round(100 * show.scanned())) + "%");
        }
        return switch (display.mode()) {
            case FIFO ->
                "The simulated display refreshes and shows frame %s, the oldest that is waiting."
                        .formatted(show.frame());
            case MAILBOX ->
                "The simulated display refreshes and shows frame %s, the newest that is ready.".formatted(show.frame());
            case IMMEDIATE ->
                "Frame %s goes on screen at once, and does not tear, because %s."
                        .formatted(
                                show.frame(),
                                show.replaces().isEmpty() ? "it is the first" : "a refresh is just beginning");
        };
    }
}
