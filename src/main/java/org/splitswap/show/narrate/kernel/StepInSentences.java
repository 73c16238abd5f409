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

    public List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        sentences.add(where());
        if (into.reason() != SteppedInto.Reason.PROBLEM) {
            sentences.add(into.followed()
                    .map(point -> work(point, into.busiest().orElseThrow()))
                    .orElse("This work-group writes no label for that point."));
        }
        if (into.sampled()) {
            sentences.add("This launch is of the %s points on the map by themselves, and not of all %s."
                    .formatted(
                            Counts.format(into.compute().workload().sample().count()),
                            Counts.format(into.compute().points())));
        }
        return sentences;
    }

    private String where() {
        KernelLaunch.Range range = into.run().launch().orElseThrow().range();
        int nth = range.nthOf(into.item());
        String lane = "work-item %s: lane %s of warp %s in work-group %s"
                .formatted(into.item(), nth % range.warp(), nth / range.warp(), range.groupOf(into.item()));
        String point = into.followed()
                .map(followed -> String.format(
                        Locale.ROOT,
                        "Point %s, at (%.2f, %.2f),",
                        Counts.format(followed.index()),
                        followed.x(),
                        followed.y()))
                .orElse("The point");
        return switch (into.reason()) {
            case POINT -> "%s belongs to %s.".formatted(point, lane);
            case PROBLEM -> "The kernel's first problem shows in %s.".formatted(lane);
            case BUSIEST ->
                (into.surveyed() == 1
                                ? "This is the launch's first work-group. "
                                : "Of the launch's first %s work-groups, none runs more statements than this one. "
                                        .formatted(into.surveyed()))
                        + (into.followed().isEmpty()
                                ? ""
                                : "%s takes as long as any in it, and belongs to %s.".formatted(point, lane));
        };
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
            return "With no index, its lane looks at the boxes of %s and tests %s to find that it lies %s. It runs %s%s."
                    .formatted(
                            Counts.of(work.polygons(), "polygon"),
                            Counts.of(work.edges(), "edge"),
                            place(point),
                            Counts.of(work.ran(), "statement"),
                            waits);
        }
        return "Its lane runs %s to give it label %s%s."
                .formatted(Counts.of(work.ran(), "statement"), point.label(), waits);
    }

    private String lookedUp(SteppedInto.Point point, SteppedInto.Point busiest) {
        PointWork slowest = busiest.work();
        return "It lies %s, in a cell of the index that no border crosses, so a look-up gives its label: it skips test_candidates, and tests no edge."
                        .formatted(place(point))
                + (slowest.isLookedUp()
                        ? " So do all the points of this work-group."
                        : " Point %s of the same work-group lies by a coast or border, and is slower: it tests %s, in %s more."
                                .formatted(
                                        Counts.format(busiest.index()),
                                        Counts.of(slowest.edges(), "edge"),
                                        Counts.of(slowest.searched(), "statement")))
                + (point.work().waited() == 0
                        ? ""
                        : " Lock-step still makes this lane wait through %s, while others of its warp test theirs."
                                .formatted(Counts.of(point.work().waited(), "statement")));
    }

    private String searched(SteppedInto.Point point) {
        PointWork work = point.work();
        long quick =
                into.group().stream().filter(other -> other.work().isLookedUp()).count();
        return "It lies in a cell of the index that a coast or border crosses, so no look-up can give its label. test_candidates tests %s of %s to find that it lies %s. That is %s which a point in open sea never runs%s."
                        .formatted(
                                Counts.of(work.edges(), "edge"),
                                Counts.of(work.polygons(), "polygon"),
                                place(point),
                                Counts.of(work.searched(), "statement"),
                                work.edges() == 0
                                        ? ""
                                        : ", and only about %s of the warp's %s lanes are at work on an edge"
                                                .formatted(Math.round(work.lanesAtEdges()), OwnLabeller.WARP))
                + " A look-up is enough for %s of this work-group's %s."
                        .formatted(Counts.format(quick), Counts.of(into.group().size(), "point"));
    }

    private String place(SteppedInto.Point point) {
        Atlas atlas = into.compute().workload().atlas();
        if (point.label() != Atlas.OUTSIDE) {
            return "in " + RightToLeft.isolate(atlas.names().get(point.label()));
        }
        return atlas.equals(Atlas.world()) ? "at sea" : "outside every polygon";
    }
}
