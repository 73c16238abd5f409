package org.splitswap.runtime.pipeline.host;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.Presented;

/**
 * The simulated display. A presented frame goes through three places, and the screen lets go of it when it leaves the
 * last, or is pushed out of the second.
 *
 * <pre>
 *   handed over ──► waiting ──► on screen
 *    until drawn     until a      until the next
 *                    refresh      frame is shown
 * </pre>
 */
final class Screen {
    /** So many refreshes in a row that find nothing new are events. A slow stage would otherwise bring millions. */
    private static final int MOST_REPEATS = 8;

    /** A frame that {@code present} was called for. {@code onArrival} runs once its wait list is complete. */
    record Frame(Issued present, List<Issued> after, Runnable onArrival) {
        Presented subject() {
            return (Presented) present.subject();
        }
    }

    private final DisplaySettings settings;
    private final DecisionLog log;
    private final IntSupplier sets;
    private final Consumer<Issued> letGo;
    private final Deque<Frame> handedOver = new ArrayDeque<>();
    private final Deque<Frame> waiting = new ArrayDeque<>();
    private Optional<Frame> onScreen = Optional.empty();
    private long nextRefresh;
    private int repeats;

    Screen(DisplaySettings settings, DecisionLog log, IntSupplier sets, Consumer<Issued> letGo) {
        this.settings = settings;
        this.log = log;
        this.sets = sets;
        this.letGo = letGo;
    }

    Optional<Presented> onScreen() {
        return onScreen.map(Frame::subject);
    }

    boolean hasFrameWaiting() {
        return !waiting.isEmpty();
    }

    void present(Frame frame) {
        handedOver.add(frame);
        takeDrawnFrames();
    }

    /** Frames arrive in the order in which they were presented. */
    void takeDrawnFrames() {
        while (!handedOver.isEmpty() && handedOver.element().after().stream().allMatch(Issued::isOver)) {
            arrive(handedOver.remove());
        }
    }

    /** The next refresh that would be an event, if any would. */
    OptionalLong nextRefreshNanos(boolean moreMayCome) {
        boolean repeating = onScreen.isPresent() && repeats < MOST_REPEATS && (moreMayCome || !handedOver.isEmpty());
        return settings.mode() != DisplaySettings.Mode.IMMEDIATE && (hasFrameWaiting() || repeating)
                ? OptionalLong.of(settings.refreshNanos(nextRefresh))
                : OptionalLong.empty();
    }

    void refresh() {
        nextRefresh = settings.refreshAt(log.now().timeNanos()) + 1;
        if (hasFrameWaiting()) {
            show(waiting.remove(), 0);
        } else {
            Frame same = onScreen.orElseThrow();
            repeats++;
            record(
                    same,
                    new DisplayEvent.Repeat(
                            same.subject().frame(), same.subject().set()));
        }
    }

    private void arrive(Frame frame) {
        long now = log.now().timeNanos();
        long lastRefresh = settings.refreshAt(now);
        frame.onArrival().run();
        record(
                frame,
                new DisplayEvent.Arrive(frame.subject().frame(), frame.subject().set(), waiting.size()));
        if (settings.mode() == DisplaySettings.Mode.IMMEDIATE) {
            long scanStart = settings.refreshNanos(lastRefresh);
            show(
                    frame,
                    onScreen.isEmpty()
                            ? 0
                            : (double) (now - scanStart) / (settings.refreshNanos(lastRefresh + 1) - scanStart));
            return;
        }
        if (waiting.isEmpty()) {
            nextRefresh =
                    Math.max(nextRefresh, settings.refreshNanos(lastRefresh) == now ? lastRefresh : lastRefresh + 1);
        } else if (settings.mode() == DisplaySettings.Mode.MAILBOX) {
            Frame dropped = waiting.remove();
            record(
                    dropped,
                    new DisplayEvent.Drop(
                            dropped.subject().frame(),
                            dropped.subject().set(),
                            frame.subject().frame()));
            letGo.accept(dropped.present());
        }
        waiting.add(frame);
    }

    private void show(Frame frame, double scanned) {
        Presented shown = frame.subject();
        if (sets.getAsInt() > 1) {
            record(frame, new FrameEvent.Swap(shown.frame(), shown.set()));
        }
        record(frame, new DisplayEvent.Show(shown.frame(), shown.set(), onScreen(), scanned));
        onScreen.map(Frame::present).ifPresent(letGo);
        onScreen = Optional.of(frame);
        repeats = 0;
    }

    private void record(Frame frame, Event event) {
        log.from(frame.present().call(), () -> log.record(event));
    }
}
