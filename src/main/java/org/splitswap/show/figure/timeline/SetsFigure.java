package org.splitswap.show.figure.timeline;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.RingState.Role;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.Symptom;

/**
 * The buffer sets as cards that never move, since a swap moves no byte. What moves is two pointers.
 *
 * <pre>
 *    front
 *      ▼
 *   [set A]  [set B]
 *               ▲
 *             back
 * </pre>
 *
 * <p>Each has a side of its own, so they pass without touching. A pointer is hollow while its set does not have that
 * role: the front stays on a set that has been drawn until the next swap.
 */
public record SetsFigure(Sketch sketch, Rect area, Viewpoint viewpoint) {
    public static final double HEIGHT = 102;
    private static final double TAG = 16;
    private static final double TIP = 5;
    private static final double WIDEST_CARD = 260;
    private static final List<String> BUFFERS = List.of("input", "output", "staging");

    private static final List<String> BRIEF_BUFFERS = List.of("in", "out", "stag.");

    public void draw() {
        RingState now = viewpoint.nearest().ring();
        for (int set = 0; set < now.sets().size(); set++) {
            card(set, now);
        }
        boolean isFront = now.sets().get(front(now)).role() == Role.FRONT;
        boolean isBack = now.sets().get(back(now)).role() == Role.BACK;
        if (now.sets().size() == 1) {
            // One set has each role in turn, and there is nothing to swap.
            if (isFront || isBack) {
                pointer(isFront ? "front" : "back", SetsFigure::front, isFront, true);
            }
            return;
        }
        pointer(
                isFront ? "front" : now.shown().isPresent() ? "was front" : "no front yet",
                SetsFigure::front,
                true,
                isFront);
        pointer(isBack ? "back" : "next", SetsFigure::back, false, isBack);
    }

    /** Before any frame it is the last set, so that the pointer comes to set A as it does to every set after it. */
    private static int front(RingState ring) {
        return ring.shown().map(FrameStage::set).orElse(ring.sets().size() - 1);
    }

    /** Of the other sets, the one with the oldest frame, or else the next in turn. */
    private static int back(RingState ring) {
        return IntStream.range(0, ring.sets().size())
                .boxed()
                .filter(set -> set != front(ring) && ring.sets().get(set).role() == Role.BACK)
                .min(Comparator.comparingInt(set -> ring.sets().get(set).frame()))
                .orElse((front(ring) + 1) % ring.sets().size());
    }

    private Rect place(int set) {
        int sets = viewpoint.run().timeline().sets().size();
        double gap = sets > 4 ? 3 : 10;
        double width = Math.min(WIDEST_CARD, (area.width() - gap * (sets - 1)) / sets);
        double left = area.centreX() - (sets * (width + gap) - gap) / 2;
        return new Rect(left + set * (width + gap), area.y(), width, area.height()).inset(0, TAG + TIP + 1);
    }

    private void pointer(String words, ToIntFunction<RingState> target, boolean above, boolean solid) {
        Palette palette = viewpoint.palette();
        double from = place(target.applyAsInt(viewpoint.before().ring())).centreX();
        Rect card = place(target.applyAsInt(viewpoint.after().ring()));
        double x = from + (card.centreX() - from) * viewpoint.progress();
        Typeface face = new Typeface(13, solid);
        double width = face.width(words) + 16;
        Rect tag = new Rect(
                Math.max(area.x(), Math.min(area.right() - width, x - width / 2)),
                above ? area.y() : area.bottom() - TAG,
                width,
                TAG);
        Colour colour = solid ? palette.text() : palette.muted();
        double base = above ? tag.bottom() : tag.y();
        sketch.triangle(colour, x - TIP, base, x + TIP, base, x, above ? base + TIP : base - TIP);
        sketch.box(tag, solid ? colour : palette.background(), Pen.solid(colour, 1));
        sketch.text(words, tag.centreX(), tag.centreY(), Anchor.MIDDLE, face, solid ? colour.ink() : colour);
    }

    private void card(int set, RingState ring) {
        RingState.SetState state = ring.sets().get(set);
        Rect card = place(set);
        Palette palette = viewpoint.palette();
        Colour colour = palette.series(set);
        boolean free = state.role() == Role.FREE;
        String letter = SetBlock.letter(set);
        String role = Keywords.of(state.role());
        String frame = "frame " + state.frame();
        sketch.box(card, palette.background(), new Pen(colour, 2, free));
        // As on the timeline, a front set is filled and a back set is outlined.
        Rect title = card.band(card.y(), 18);
        Colour fill = state.role() == Role.FRONT ? colour : palette.background();
        if (state.role() == Role.FRONT) {
            sketch.box(title, fill, null);
        }
        sketch.label(
                title,
                Typeface.STRONG,
                fill.ink(),
                List.of("Set " + letter + ": " + role, letter + ": " + role, letter));
        sketch.label(
                card.band(title.bottom(), 17),
                Typeface.SMALL,
                palette.text(),
                free
                        ? List.of("holds no frame", "–")
                        : List.of(frame + " · " + state.activity(), state.activity(), frame, "" + state.frame()));
        Rect bottom = card.band(card.bottom() - 20, 16).inset(4, 0);
        viewpoint
                .event()
                .filter(event -> event instanceof FrameEvent.Incident incident && incident.set() == set)
                .flatMap(Symptom::of)
                .ifPresentOrElse(
                        trouble -> sketch.tag(trouble.label(), card.centreX(), bottom.centreY(), area, palette.alert()),
                        () -> buffers(bottom, set, ring));
        if (viewpoint.selection().lightsSet(set)) {
            sketch.halo(card, palette.text());
        }
        sketch.spot(
                card,
                new Target.OfSet(set),
                () -> "Set " + letter
                        + (free
                                ? " is free"
                                : state.frames().stream()
                                        .map(held -> "frame " + held + " is " + state.activityOf(held))
                                        .collect(Collectors.joining(
                                                ", ", ": ", "\nA filled buffer is being read or written"))));
    }

    /** A buffer that is being read or written is filled with the set's colour. Where they hold different frames, each says which. */
    private void buffers(Rect row, int set, RingState ring) {
        Palette palette = viewpoint.palette();
        Colour colour = palette.series(set);
        RingState.SetState state = ring.sets().get(set);
        double width = row.width() / BUFFERS.size();
        for (int i = 0; i < BUFFERS.size() && width > 36; i++) {
            Rect chip =
                    row.across(row.x() + i * width, row.x() + (i + 1) * width).inset(1.5, 0);
            // Each stage reads the buffer before its own and writes its own: compute reads input and writes output.
            boolean busy = state.isBusy(Stage.values()[i])
                    || isRead(set, Stage.values()[i + 1], ring)
                    || (i == BUFFERS.size() - 1
                            && state.role() == Role.FRONT
                            && state.presented().isPresent()); // the display reads it
            String frame = state.work(Stage.values()[i])
                    .filter(work -> state.frames().size() > 1)
                    .map(work -> ": " + work.frame())
                    .orElse("");
            sketch.box(chip, busy ? colour : palette.background(), Pen.solid(busy ? colour : palette.line(), 1));
            sketch.label(
                    chip,
                    new Typeface(11.5, busy),
                    busy ? colour.ink() : palette.muted(),
                    List.of(BUFFERS.get(i) + frame, BRIEF_BUFFERS.get(i) + frame));
        }
    }

    /** A command belongs to the set that it writes, and may read the buffer of another. */
    private boolean isRead(int set, Stage reader, RingState ring) {
        return IntStream.range(0, ring.sets().size())
                .filter(own -> ring.sets().get(own).isBusy(reader))
                .anyMatch(own ->
                        (reader == Stage.RENDER ? own : setRead(reader, own).orElse(own)) == set);
    }

    /** The set whose buffer the command that is under way was given to read, if that buffer has one. */
    private Optional<Integer> setRead(Stage reader, int own) {
        Run run = viewpoint.run();
        long now = run.trace().timeAt(viewpoint.nearestCursor());
        return run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().visible(now, now, 0).stream())
                .filter(span -> span.startEvent() <= viewpoint.nearestCursor()
                        && span.what() instanceof FrameStage work
                        && work.stage() == reader
                        && work.set() == own)
                .max(Comparator.comparingInt(Span::startEvent))
                .flatMap(span -> Call.of(run.trace().get(span.startEvent())))
                .flatMap(call -> call.buffers().stream().findFirst())
                .flatMap(run.scenario()::roleOf)
                .map(role -> role instanceof SetBlock block ? block.set() : null);
    }
}
