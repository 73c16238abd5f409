package org.splitswap.show.figure.warp;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.launch.LaneWords;

/** The lanes on two levels: those that run stand in front, and one that has to wait steps back. */
record LaneRow(Sketch sketch, WarpScene scene, LaneColumns columns) {
    /** The line above the lanes that says why they wait. */
    static final double REASONS = 17;

    static double height(double figureHeight) {
        return REASONS + 2 * Math.max(20, Math.min(32, figureHeight * 0.064));
    }

    void draw(Rect area) {
        double level = (area.height() - REASONS) / 2;
        Rect back = area.band(area.y() + REASONS, level - 1);
        Rect front = area.band(back.y() + level + 1, level - 1);
        WarpState warp = scene.warp;
        reasons(columns.plot(area.band(area.y(), REASONS)));
        count(
                back,
                Long.bitCount(scene.lanes() & ~warp.active()),
                warp.status() == WarpState.Status.FINISHED ? "done" : "idle");
        count(front, Long.bitCount(warp.active()), "active");
        long blamed = scene.blamedIn(scene.after.current());
        for (int lane = 0; lane < scene.width(); lane++) {
            double was = LaneSets.contains(scene.from.active(), lane) ? 1 : 0;
            double forward =
                    was + ((LaneSets.contains(scene.to.active(), lane) ? 1 : 0) - was) * scene.viewpoint.progress();
            Rect cell = columns.cell(lane, back.band(back.y() + forward * (front.y() - back.y()), back.height()));
            Rect vacant = columns.cell(lane, forward < 0.5 ? front : back);
            lane(lane, cell);
            if (LaneSets.contains(blamed, lane)) {
                sketch.halo(cell, scene.palette.alert());
                flag(vacant, "!", scene.palette.alert());
            } else if (scene.viewpoint.selection() instanceof Target.OfLanes picked
                    && LaneSets.contains(picked.lanes(), lane)) {
                sketch.halo(cell, scene.palette.text());
                flag(vacant, "✓", scene.palette.text());
            } else if (scene.followed().equals(OptionalInt.of(lane))) {
                sketch.halo(cell, scene.palette.text());
            }
            int pointed = lane;
            sketch.spot(columns.cell(lane, back.band(back.y(), 2 * level)), scene.target(lane), () -> tip(pointed));
        }
    }

    /** How a lane looks that does not run. */
    static void idle(Sketch sketch, Rect cell, Palette palette, Waiting.Reason reason) {
        switch (reason) {
            case PAST_END -> sketch.box(cell, null, new Shape.Pen(palette.line(), 1, true));
            case FINISHED -> sketch.box(cell, palette.wash(), null);
            case AT_BARRIER -> {
                sketch.box(cell, palette.background(), Shape.Pen.solid(palette.muted(), 1));
                sketch.box(cell.band(cell.bottom() - 3, 4), palette.text(), null);
            }
            default -> {
                sketch.box(cell, palette.background(), Shape.Pen.solid(palette.muted(), 1));
                sketch.hatch(cell, palette.faded(palette.muted(), 0.4));
            }
        }
    }

    private void lane(int lane, Rect cell) {
        Palette palette = scene.palette;
        Typeface face = new Typeface(Math.min(cell.height() * 0.62, Math.max(10.5, cell.width() * 0.5)), true);
        // Where two digits do not fit, every second lane is numbered across its edges.
        Rect label = cell.width() < 18 && (lane % 2 == 0 || cell.width() >= 14)
                ? cell.inset(Math.max(-4, (cell.width() - 19) / 2), 0)
                : cell;
        List<String> number = List.of(Integer.toString(lane));
        Optional<Waiting.Reason> reason = scene.warp.whyWaiting(lane).map(Waiting::reason);
        if (LaneSets.contains(scene.warp.active(), lane)) {
            sketch.box(cell, scene.running(), null);
            sketch.label(label, face, scene.running().ink(), number);
        } else if (reason.isEmpty()) {
            sketch.box(cell, palette.background(), Shape.Pen.solid(scene.running(), 1.2));
            sketch.label(label, face, palette.text(), number);
        } else {
            idle(sketch, cell, palette, reason.get());
            if (reason.get() == Waiting.Reason.FINISHED
                    || reason.get() == Waiting.Reason.PAST_END
                    || cell.width() < 18) {
                sketch.label(label, face, palette.muted(), number);
            } else {
                sketch.platedLabel(label, face, palette.text(), palette.background(), number);
            }
        }
    }

    private void flag(Rect cell, String sign, Colour colour) {
        sketch.text(
                sign,
                cell.centreX(),
                cell.centreY(),
                Shape.Anchor.MIDDLE,
                new Typeface(Math.min(cell.height() - 3, cell.width()), true),
                colour);
    }

    private void count(Rect row, int lanes, String state) {
        Rect names = columns.names(row);
        sketch.text(
                lanes + " " + state,
                names.x(),
                row.centreY(),
                Shape.Anchor.START,
                new Typeface(16, lanes > 0),
                lanes > 0 ? scene.palette.text() : scene.palette.muted());
        sketch.spot(
                names,
                Target.none(),
                () ->
                        "A warp runs one statement at a time, in all its active lanes together. The other lanes do nothing meanwhile.");
    }

    private void reasons(Rect row) {
        long resumed = scene.warp.resumed().stream()
                        .filter(some -> some.reason() != Waiting.Reason.AT_BARRIER)
                        .mapToLong(Waiting::lanes)
                        .sum()
                & scene.warp.active();
        String words = Stream.concat(
                        scene.warp.waiting().stream()
                                .filter(some -> some.lanes() != 0)
                                .sorted(Comparator.comparingInt(Waiting::line).reversed())
                                .map(some -> LaneWords.some(some.lanes()) + ": " + LaneWords.why(some)),
                        resumed == 0 ? Stream.empty() : Stream.of(LaneWords.some(resumed) + ": active again"))
                .collect(Collectors.joining("  ·  "));
        if (!words.isEmpty()) {
            sketch.text(
                    Typeface.BODY.shorten(words, row.width()),
                    row.x(),
                    row.centreY() - 1,
                    Shape.Anchor.START,
                    Typeface.BODY,
                    scene.palette.text());
            sketch.spot(row, Target.none(), () -> words.replace("  ·  ", "\n"));
        }
    }

    private String tip(int lane) {
        String state = LaneSets.contains(scene.warp.active(), lane)
                ? "active"
                : scene.warp.whyWaiting(lane).map(LaneWords::why).orElse("not started");
        return scene.name(lane) + ": " + state
                + VariableRows.of(scene, lane).map(variable -> "\n" + variable).collect(Collectors.joining());
    }
}
