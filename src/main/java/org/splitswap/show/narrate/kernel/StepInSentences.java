package org.splitswap.show.narrate.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.into.PointWork;
import org.splitswap.run.into.SteppedInto;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.lang.KernelLaunch;

/** Where a step into a kernel has led, why there, and what the counts say about the point. */
public record StepInSentences(SteppedInto into) {
    /** The run with these sentences as its first notes, at the place that they are about. */
    public SavedRun narrated() {
        Run run = into.run();
        return new SavedRun(
                run.withNotes(Stream.concat(sentences().stream(), run.notes().stream())
                        .toList()),
                Marks.NONE,
                into.cursor());
    }

    /** The first says it in short. */
    public List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        sentences.add(headline());
        if (into.reason() != SteppedInto.Reason.PROBLEM) {
            sentences.add(into.followed()
                    .map(point -> work(point, into.busiest().orElseThrow()))
                    .orElse("This work-group writes no label for it."));
        }
        sentences.add(where());
        if (into.sampled()) {
            sentences.add("This launch is of the %s points on the map by themselves, and not of all %s."
                    .formatted(
                            Counts.format(into.compute().workload().sample().count()),
                            Counts.format(into.compute().points())));
        }
        return sentences;
    }

    /** For a button that follows the {@linkplain SteppedInto#contrast contrasting} point. */
    public String invitationTo(SteppedInto.Point other) {
        boolean world = isWorld();
        if (!other.work().isLookedUp()) {
            return world ? "A point on a coast or border" : "A point by a border";
        }
        return world && other.label() == Atlas.OUTSIDE ? "A point in open sea" : "A point far from a border";
    }

    private String headline() {
        if (into.reason() == SteppedInto.Reason.PROBLEM) {
            return "The interpreter found a problem in this kernel.";
        }
        if (into.followed().isEmpty()) {
            return "The point gets no label.";
        }
        SteppedInto.Point point = into.followed().get();
        String name = "Point %s, at %s,".formatted(Counts.format(point.index()), coordinates(point));
        if (into.compute().kernel() != KernelKind.POLYGONS) {
            return name
                    + (into.compute().kernel() == KernelKind.POLYGONS_BRUTE
                            ? " lies " + place(point)
                            : " gets label " + point.label())
                    + ".";
        }
        return name
                + (point.work().isLookedUp()
                        ? " is quick: a look-up gives its label."
                        : " is slower: a coast or border crosses its cell in the index.");
    }

    /** On the world these are not the kernel's numbers, which count from the map's centre, so they must not look like them. */
    private String coordinates(SteppedInto.Point point) {
        return isWorld()
                ? String.format(
                        Locale.ROOT,
                        "%.1f° %s, %.1f° %s",
                        Math.abs(point.y()),
                        point.y() < 0 ? "S" : "N",
                        Math.abs(point.x()),
                        point.x() < 0 ? "W" : "E")
                : String.format(Locale.ROOT, "(%.2f, %.2f) on the map", point.x(), point.y());
    }

    private boolean isWorld() {
        return into.compute().workload().atlas().equals(Atlas.world());
    }

    private String where() {
        KernelLaunch.Range range = into.run().launch().orElseThrow().range();
        int nth = range.nthOf(into.item());
        String lane = "lane %s of warp %s".formatted(nth % range.warp(), nth / range.warp());
        if (into.reason() == SteppedInto.Reason.PROBLEM) {
            return "It shows in work-item %s, which is %s in work-group %s."
                    .formatted(into.item(), lane, range.groupOf(into.item()));
        }
        int each = into.compute().workload().labeller().pointsPerItem();
        String slot = into.followed()
                .filter(any -> each > 1)
                .map(point -> ", as its p[%s]".formatted(point.work().place() / range.groupSize() % each))
                .orElse("");
        String why = into.surveyed() == 1 ? ", the launch's first" : ", the busiest of the first " + into.surveyed();
        return "It belongs to %s%s, in work-group %s%s."
                .formatted(
                        lane, slot, range.groupOf(into.item()), into.reason() == SteppedInto.Reason.BUSIEST ? why : "");
    }

    private String work(SteppedInto.Point point, SteppedInto.Point busiest) {
        PointWork work = point.work();
        KernelChoice kernel = into.compute().kernel();
        if (kernel == KernelKind.POLYGONS) {
            return work.isLookedUp() ? lookedUp(point, busiest) : searched(point);
        }
        String waits = work.waited() == 0
                ? ""
                : ", and waits through %s more that other lanes of its warp run"
                        .formatted(Counts.format(work.waited()));
        if (kernel == KernelKind.POLYGONS_BRUTE) {
            return "With no index, its lane looks at the boxes of %s and tests %s. It runs %s%s."
                    .formatted(
                            Counts.of(work.polygons(), "polygon"),
                            Counts.of(work.edges(), "edge"),
                            Counts.of(work.ran(), "statement"),
                            waits);
        }
        return "Its lane runs %s for that%s.".formatted(Counts.of(work.ran(), "statement"), waits);
    }

    private String lookedUp(SteppedInto.Point point, SteppedInto.Point busiest) {
        PointWork slowest = busiest.work();
        return "Its whole cell in the index lies %s, so it skips test_candidates, and tests no edge."
                        .formatted(place(point))
                + (slowest.isLookedUp()
                        ? " The same goes for all of its work-group."
                        : " The slowest point of its work-group tests %s, in %s more."
                                .formatted(
                                        Counts.of(slowest.edges(), "edge"), Counts.of(slowest.searched(), "statement")))
                + (point.work().waited() == 0
                        ? ""
                        : " Its own lane still waits through %s, while others of the warp run test_candidates."
                                .formatted(Counts.of(point.work().waited(), "statement")));
    }

    private String searched(SteppedInto.Point point) {
        PointWork work = point.work();
        long lanes = Math.round(work.lanesAtEdges());
        return "So no look-up can give its label. test_candidates %s to find that it lies %s: %s that a point %s never runs%s."
                .formatted(
                        work.edges() == 0
                                ? "goes through %s, with no edge near enough to test,"
                                        .formatted(Counts.of(work.polygons(), "polygon"))
                                : "tests %s of %s"
                                        .formatted(
                                                Counts.of(work.edges(), "edge"), Counts.of(work.polygons(), "polygon")),
                        place(point),
                        Counts.of(work.searched(), "statement"),
                        isWorld() ? "in open sea" : "far from a border",
                        work.edges() == 0
                                ? ""
                                : ", with about %s of the warp's %s lanes at work on an edge"
                                        .formatted(lanes, OwnLabeller.WARP));
    }

    private String place(SteppedInto.Point point) {
        Atlas atlas = into.compute().workload().atlas();
        if (point.label() != Atlas.OUTSIDE) {
            return "in " + RightToLeft.isolate(atlas.names().get(point.label()));
        }
        return isWorld() ? "at sea" : "outside every polygon";
    }
}
