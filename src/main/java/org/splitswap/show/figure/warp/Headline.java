package org.splitswap.show.figure.warp;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.Coverage;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.launch.ProblemText;

/** The one thing that the back row should take from the picture. */
record Headline(String words, Tone tone) {
    private static final Typeface FACE = new Typeface(17, true);
    private static final Typeface SMALLER = new Typeface(14, true);

    enum Tone {
        PLAIN,
        COSTLY,
        WRONG
    }

    static Headline of(WarpScene scene) {
        return scene.problem()
                .map(problem -> problem(scene, problem))
                .or(() -> scene.lostUpdate().map(Headline::lost))
                .or(() -> scene.warp.branch().filter(WarpEvent.Branch::diverges).map(branch -> split(scene, branch)))
                .or(() -> scene.played.stream()
                        .filter(played -> played.progress() >= 0.5 && scene.showsCosts())
                        .flatMap(played -> cost(played).stream())
                        .reduce((earlier, later) -> later))
                .orElseGet(() -> new Headline(turns(scene).orElseGet(() -> plain(scene)), Tone.PLAIN));
    }

    void draw(Sketch sketch, Rect row, Palette palette) {
        double padding = tone == Tone.PLAIN ? 0 : 10;
        Typeface face = FACE.width(words) <= row.width() - 2 * padding ? FACE : SMALLER;
        String shown = face.shorten(words, row.width() - 2 * padding);
        Rect plate = row.across(row.x(), row.x() + face.width(shown) + 2 * padding);
        Colour fill = tone == Tone.WRONG ? palette.alert() : palette.series(1);
        if (tone != Tone.PLAIN) {
            sketch.box(plate, fill, null);
        }
        sketch.text(
                shown,
                row.x() + padding,
                row.centreY(),
                Shape.Anchor.START,
                face,
                tone == Tone.PLAIN ? palette.text() : fill.ink());
        sketch.spot(plate, Target.none(), () -> words);
    }

    private static Headline lost(WarpEvent.LostUpdate update) {
        WarpEvent.Update lost = update.lost();
        WarpEvent.Update kept = update.kept();
        return new Headline(
                lost.wrote().equals(kept.wrote()) && lost.read().equals(kept.read())
                        ? "Lost update: lanes %s and %s both read %s and wrote %s"
                                .formatted(lost.lane(), kept.lane(), lost.read(), lost.wrote())
                        : "Lost update: lane %s wrote %s over lane %s's %s"
                                .formatted(kept.lane(), kept.wrote(), lost.lane(), lost.wrote()),
                Tone.WRONG);
    }

    private static Headline problem(WarpScene scene, Problem problem) {
        String item = scene.group().range().nameOf(problem.item());
        String who = problem.kind() == Problem.Kind.RACE
                ? "work-items %s and %s"
                        .formatted(
                                item,
                                scene.group().range().nameOf(problem.other().orElseThrow()))
                : problem.kind() == Problem.Kind.BARRIER_DIVERGENCE
                        ? "work-item " + item + " does not come"
                        : "work-item " + item;
        return new Headline(
                Phrases.capitalised(ProblemText.label(problem.kind()))
                        + problem.cell().map(cell -> " at " + cell.name()).orElse("") + ": " + who,
                Tone.WRONG);
    }

    private static Headline split(WarpScene scene, WarpEvent.Branch branch) {
        int taken = Long.bitCount(branch.taken());
        int others = Long.bitCount(branch.notTaken());
        boolean loop = scene.warp.statement().orElseThrow().kind() == StatementKind.LOOP;
        return new Headline(
                "The warp splits: %s %s %s, %s %s"
                        .formatted(
                                Counts.of(taken, "lane"),
                                taken == 1 ? "goes" : "go",
                                loop ? "round" : "in",
                                others,
                                others == 1 ? "waits" : "wait"),
                Tone.COSTLY);
    }

    private static Optional<Headline> cost(WarpScene.Played played) {
        Coverage coverage = played.access().coverage();
        Region region = played.region();
        if (region.space() == Space.LOCAL && coverage.bankWays() > 1) {
            return Optional.of(new Headline(
                    "Bank conflict: one bank serves %s words of %s in turn"
                            .formatted(coverage.bankWays(), region.name()),
                    Tone.COSTLY));
        }
        return region.space() == Space.GLOBAL && AccessBand.isScattered(coverage)
                ? Optional.of(new Headline(
                        "Scattered: %s of %s move, where %s would do"
                                .formatted(
                                        Counts.of(coverage.sectors().size(), "sector"),
                                        region.name(),
                                        coverage.fewestSectors()),
                        Tone.COSTLY))
                : Optional.empty();
    }

    /** What the lanes do at the cell that most of them update atomically. */
    private static Optional<String> turns(WarpScene scene) {
        return scene.played.stream()
                .filter(played -> played.progress() >= 0.5 && played.access().kind() == Observer.Access.ATOMIC)
                .findFirst()
                .flatMap(played -> {
                    List<Touch> turns = played.access().coverage().busiestCell();
                    return turns.size() < 2
                            ? Optional.empty()
                            : Optional.of("Atomic: %s lanes take turns at %s"
                                    .formatted(
                                            turns.size(),
                                            played.region()
                                                    .nameOf(played.region()
                                                            .indexAt(
                                                                    turns.get(0).offset()))));
                });
    }

    private static String plain(WarpScene scene) {
        String warp = "Warp " + scene.after.current();
        return switch (scene.warp.status()) {
            case NOT_STARTED -> warp + " is about to start";
            case AT_BARRIER -> warp + " waits at the barrier";
            case READY -> "All have arrived, so the barrier opens";
            case FINISHED -> warp + " has finished";
            case UNRECORDED -> "The record is full, and " + warp.toLowerCase(Locale.ROOT) + " goes on unseen";
            case RUNNING ->
                scene.warp.active() == scene.lanes()
                        ? warp + " runs line " + scene.warp.line()
                        : "%s runs line %s in %s of its %s lanes"
                                .formatted(
                                        warp,
                                        scene.warp.line(),
                                        Long.bitCount(scene.warp.active()),
                                        Long.bitCount(scene.lanes()));
        };
    }
}
