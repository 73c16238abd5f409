package org.splitswap.show.figure.timeline;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.RingState.Role;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.Symptom;

/** The buffer sets as cards. The one on screen stands first and the next in line second, so at a swap they change places. */
public record SetsFigure(Sketch sketch, Rect area, Viewpoint viewpoint) {
    public static final double HEIGHT = 78;

    private static final double ARROW_ROOM = 30;
    private static final double SWING = 6;
    private static final List<String> BUFFERS = List.of("input", "output", "staging");

    public void draw() {
        RingState before = viewpoint.before().ring();
        RingState after = viewpoint.after().ring();
        int sets = after.sets().size();
        double gap = sets > 4 ? 2 : 6;
        double width = Math.min(260, (area.width() - (sets > 1 ? ARROW_ROOM : 0) - gap * (sets - 1)) / sets);
        double left = area.centreX() - (sets * (width + gap) - gap + (sets > 1 ? ARROW_ROOM : 0)) / 2;
        IntToDoubleFunction slotX = slot -> left + slot * (width + gap) + (slot > 0 ? ARROW_ROOM : 0);
        if (sets > 1) {
            double x = left + width + (gap + ARROW_ROOM) / 2;
            Pen pen = Pen.solid(
                    viewpoint.event().orElse(null) instanceof FrameEvent.Swap
                            ? viewpoint.palette().text()
                            : viewpoint.palette().line(),
                    2);
            sketch.arrow(pen, x + 10, area.centreY() - 6, x - 10, area.centreY() - 6);
            sketch.arrow(pen, x - 10, area.centreY() + 6, x + 10, area.centreY() + 6);
        }
        for (int slot = sets - 1; slot >= 0; slot--) {
            int set = (firstSet(after) + slot) % sets;
            double from = slotX.applyAsDouble(Math.floorMod(set - firstSet(before), sets));
            double to = slotX.applyAsDouble(slot);
            double swing = Math.signum(to - from) * Math.sin(Math.PI * viewpoint.progress()) * SWING;
            card(
                    new Rect(
                            from + (to - from) * viewpoint.progress(),
                            area.y() + SWING + swing,
                            width,
                            area.height() - 2 * SWING),
                    set,
                    after.sets().get(set));
        }
    }

    /** Before any frame the last set stands first, so that set A moves to the front like every set after it. */
    private static int firstSet(RingState ring) {
        return ring.shown().map(FrameStage::set).orElse(ring.sets().size() - 1);
    }

    private void card(Rect card, int set, RingState.SetState state) {
        Palette palette = viewpoint.palette();
        Colour colour = palette.series(set);
        boolean free = state.role() == Role.FREE;
        Colour fill = state.role() == Role.FRONT ? colour : palette.background();
        String letter = SetBlock.letter(set);
        String role = free ? "Free" : state.role() == Role.FRONT ? "Front" : "Back";
        String frame = "frame " + state.frame();
        sketch.box(card, fill, new Pen(colour, 2, free));
        sketch.label(
                card.band(card.y() + 3, 20),
                new Typeface(14, true),
                fill.ink(),
                List.of(role + ": set " + letter, role + " " + letter, letter));
        sketch.label(
                card.band(card.y() + 22, 18),
                Typeface.SMALL,
                fill.ink(),
                free
                        ? List.of("holds no frame", "–")
                        : List.of(frame + " · " + state.activity(), state.activity(), frame, "" + state.frame()));
        Optional<String> trouble = viewpoint
                .event()
                .filter(event -> event instanceof FrameEvent.Incident incident && incident.set() == set)
                .flatMap(Symptom::of)
                .map(Symptom::label);
        trouble.ifPresent(label -> sketch.tag(label, card.centreX(), card.bottom() - 14, area, palette.alert()));
        double chipWidth = trouble.isPresent() ? 0 : (card.width() - 10) / BUFFERS.size();
        for (int i = 0; i < BUFFERS.size() && chipWidth > 40; i++) {
            Rect chip = new Rect(card.x() + 5 + i * chipWidth, card.bottom() - 23, chipWidth, 18).inset(1.5, 0);
            // Each stage reads the buffer before its own and writes its own: compute reads input and writes output.
            boolean busy = !free
                    && state.running()
                    && (i == state.stage().ordinal() || i == state.stage().ordinal() - 1);
            Colour chipFill = !busy ? fill : state.role() == Role.FRONT ? palette.background() : colour;
            sketch.box(chip, chipFill, Pen.solid(fill.towards(fill.ink(), 0.35), 1));
            sketch.label(chip, new Typeface(11.5, busy), chipFill.ink(), List.of(BUFFERS.get(i)));
        }

        if (viewpoint.selection().lightsSet(set)) {
            sketch.halo(card, palette.text());
        }
        sketch.spot(
                card,
                new Target.OfSet(set),
                () -> "Set " + letter + (free ? " is free" : ": " + frame + " is " + state.activity()));
    }
}
