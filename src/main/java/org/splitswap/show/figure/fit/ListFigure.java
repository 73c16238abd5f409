package org.splitswap.show.figure.fit;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.fit.FitState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.SearchSentences;

/**
 * The free list as boxes and arrows, each tied to its place in the address bar, and marked with what the search made of it.
 *
 * <p>It draws the scene that the picture is nearer to. Each box is on its way to or from the box of the other scene that
 * shares its memory, and fades if there is none.
 */
final class ListFigure {
    /** The share of its event for which a search walks. In the rest, best and worst fit go back to their choice. */
    private static final double WALKING = 0.8;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final Notation notation;
    private final Axis axis;
    private final Rect row;
    private final ListScene scene;
    private final ListScene other;
    private final List<ListScene.Cell> walk;

    /** How far the picture is from {@code scene} towards {@code other}: at most a half. */
    private final double away;

    /** How far the search has got, from 0 to 1. */
    private final double searching;

    /** The axis's plot is the address bar. */
    ListFigure(Sketch sketch, Viewpoint viewpoint, Axis axis, Rect row) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.axis = axis;
        this.row = row;
        palette = viewpoint.palette();
        notation = Notation.of(viewpoint.run().layout());
        double progress = viewpoint.progress();
        boolean searches = viewpoint.event().orElse(null) instanceof FitEvent.HoleSearch;
        boolean after = searches || progress >= 0.5;
        scene = ListScene.at(viewpoint, viewpoint.cursor() - (after ? 0 : 1), row);
        other = searches || progress == 1 ? scene : ListScene.at(viewpoint, viewpoint.cursor() - (after ? 1 : 0), row);
        away = Math.min(progress, 1 - progress);
        searching = searches ? progress : 1;
        walk = scene.walk();
    }

    void draw() {
        if (scene.cells().isEmpty()) {
            sketch.text("empty", row.x(), row.centreY(), Shape.Anchor.START, Typeface.BODY, palette.muted());
        }
        Rect previous = null;
        for (ListScene.Cell cell : scene.cells()) {
            Optional<ListScene.Cell> twin = other.cells().stream()
                    .filter(each -> cell.isHole() ? each.overlaps(cell.hole()) : each.index() == cell.index())
                    .findFirst();
            Rect to = twin.orElse(cell).box();
            Rect box = row.across(
                    between(cell.box().x(), to.x(), away), between(cell.box().right(), to.right(), away));
            if (previous != null && box.x() > previous.right() + 4) {
                sketch.arrow(
                        Shape.Pen.solid(palette.muted(), 1.5),
                        previous.right() + 1,
                        row.centreY(),
                        box.x() - 1,
                        row.centreY());
            }
            if (cell.isHole()) {
                hole(cell, box, twin.isPresent() ? 1 : 1 - 2 * away);
            } else {
                sketch.label(
                        box,
                        Typeface.SMALL,
                        palette.muted(),
                        List.of(Counts.format(cell.count()) + " more", Counts.format(cell.count()), "…"));
                sketch.spot(box, Target.none(), () -> Counts.of(cell.count(), "more hole") + " of the list");
            }
            mark(cell)
                    .ifPresent(mark -> sketch.label(
                            box.band(box.y() - 17, 16).inset(-8, 0),
                            mark.stands() ? Typeface.STRONG : Typeface.SMALL,
                            mark.colour(),
                            List.of(mark.words())));
            previous = box;
        }
    }

    /** Draws the request where its search has got to, if there is one. */
    boolean seeker(double y) {
        FitEvent.HoleSearch search = scene.search().orElse(null);
        if (search == null || walk.isEmpty() || viewpoint.event().orElse(null) instanceof PoolEvent.OutOfMemory) {
            return false;
        }
        double turn = turnsMade();
        double x = between(
                walk.get((int) turn).box().centreX(),
                walk.get((int) Math.ceil(turn)).box().centreX(),
                turn - Math.floor(turn));
        Optional<ListScene.Cell> chosen = search.chosen()
                .flatMap(hole ->
                        walk.stream().filter(cell -> cell.overlaps(hole)).findFirst());
        if (chosen.isPresent() && searching > WALKING) {
            x = between(x, chosen.get().box().centreX(), (searching - WALKING) / (1 - WALKING));
        }
        sketch.tag(
                "%s needs %s".formatted(Typeface.STRONG.shorten(search.name(), 160), notation.size(search.needs())),
                x,
                y,
                row,
                viewpoint.colourOf(search.name(), viewpoint.nearestCursor() + (searching < 0.5 ? 1 : 0)));
        return true;
    }

    /** A triangle at the hole where next fit will start. */
    void rover(FitState pool) {
        if (pool.layout().allocator() == AllocatorKind.NEXT_FIT
                && pool.freeList().size() > 0) {
            Extent hole = pool.freeList().get(pool.searchStart());
            scene.cells().stream()
                    .filter(cell -> cell.overlaps(hole))
                    .findFirst()
                    .ifPresent(cell -> {
                        Rect mark = new Rect(cell.box().x() - 7, row.y() - 8, 14, 12);
                        rover(sketch, palette, mark);
                        sketch.spot(mark, Target.none(), () -> "Next fit starts here");
                    });
        }
    }

    static void rover(Sketch sketch, Palette palette, Rect at) {
        sketch.triangle(palette.text(), at.centreX() - 7, at.y(), at.centreX() + 7, at.y(), at.centreX(), at.bottom());
    }

    private double turnsMade() {
        return Math.min(1, searching / WALKING) * (walk.size() - 1);
    }

    private void hole(ListScene.Cell cell, Rect box, double presence) {
        Extent hole = scene.now(cell);
        Optional<Mark> mark = mark(cell);
        boolean stands = mark.filter(Mark::stands).isPresent();
        Colour edge = palette.background().towards(mark.map(Mark::colour).orElse(palette.muted()), presence);
        if (hole.size() > 0 && axis.shows(hole.offset(), hole.end())) {
            Rect place = axis.box(hole.offset(), hole.end(), axis.plot());
            sketch.line(
                    Shape.Pen.solid(edge, stands ? 2.2 : 1.1),
                    box.centreX(),
                    box.bottom(),
                    box.centreX(),
                    box.bottom() + 4,
                    place.centreX(),
                    place.y() - 4,
                    place.centreX(),
                    place.y());
        }
        sketch.box(box, palette.background(), new Shape.Pen(edge, stands ? 2.5 : 1.3, hole.size() == 0));
        Colour ink = palette.background().towards(palette.text(), presence);
        if (hole.size() == 0) {
            sketch.label(box, Typeface.SMALL, ink, List.of("used up"));
            return;
        }
        String address = notation.address(hole.offset());
        sketch.label(box.band(box.centreY() - 16, 17), Typeface.STRONG, ink, List.of(notation.size(hole.size())));
        sketch.label(box.band(box.centreY(), 15), Typeface.SMALL, ink, List.of("at " + address, address));
        sketch.spot(
                box,
                new Target.OfExtent(hole),
                () -> "Number %s in the free list: %s%s"
                        .formatted(
                                Counts.format(cell.index() + 1L),
                                notation.theHole(hole),
                                scene.search()
                                        .filter(search -> searching == 1 && hole.equals(cell.hole()))
                                        .map(search ->
                                                "\n" + new SearchSentences(scene.listed(), search).about(cell.index()))
                                        .orElse("")));
    }

    /** Words above a cell. One that stands out is what the event is about. */
    private record Mark(String words, Colour colour, boolean stands) {}

    private Optional<Mark> mark(ListScene.Cell cell) {
        if (scene.search().isPresent()) {
            int turn = walk.indexOf(cell);
            return turn < 0 || turn > turnsMade()
                    ? Optional.empty()
                    : Optional.of(finding(cell, scene.search().get()));
        }
        Event event = viewpoint.eventAt(viewpoint.nearestCursor()).orElse(null);
        boolean frees = event instanceof PoolEvent.Free
                || event instanceof FitEvent.NeighbourTest
                || event instanceof FitEvent.Coalesce;
        if (frees && event instanceof PoolEvent.OnExtent change && cell.overlaps(change.extent())) {
            return Optional.of(new Mark(event instanceof FitEvent.Coalesce ? "merged" : "freed", palette.good(), true));
        }
        return event instanceof FitEvent.NeighbourTest test
                        && cell.overlaps(scene.listed().withFreeNeighbours(test.extent()))
                ? Optional.of(new Mark("neighbour", palette.good(), false))
                : Optional.empty();
    }

    private Mark finding(ListScene.Cell cell, FitEvent.HoleSearch search) {
        AllocatorKind fit = scene.listed().layout().allocator();
        boolean compares = scene.listed().searchesAll();
        if (!cell.isHole() && compares && search.chosen().isPresent()) {
            return new Mark("none better", palette.muted(), false);
        }
        FitEvent.Finding finding = search.findingAt(cell.index(), scene.listed().freeList());
        if (finding != FitEvent.Finding.TOO_SMALL && compares && searching < WALKING) {
            return new Mark("fits", palette.muted(), false);
        }
        return switch (finding) {
            case CHOSEN ->
                new Mark(
                        scene.taken().isPresent()
                                ? "was " + notation.size(cell.hole().size())
                                : fit == AllocatorKind.BEST_FIT
                                        ? "smallest fit"
                                        : fit == AllocatorKind.WORST_FIT ? "largest" : "fits",
                        palette.good(),
                        true);
            case TOO_SMALL -> new Mark("too small", palette.alert(), false);
            case LARGER -> new Mark("looser fit", palette.muted(), false);
            case SMALLER -> new Mark("not largest", palette.muted(), false);
            case TIED -> new Mark("later tie", palette.muted(), false);
            case NOT_REACHED -> new Mark("not reached", palette.muted(), false);
        };
    }

    private static double between(double from, double to, double share) {
        return from + (to - from) * share;
    }
}
