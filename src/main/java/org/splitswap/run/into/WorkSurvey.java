package org.splitswap.run.into;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.vm.Warp;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchObserver;

/** Counts what some work-groups of a labelling kernel do for each of their points. */
final class WorkSurvey implements LaunchObserver {
    /** In both kernels that test edges, these start the statement that takes a polygon and the one that tests an edge. */
    private static final String TAKES_POLYGON = "int4 header =";

    private static final String TESTS_EDGE = "crossings +=";

    /** In {@code polygons.cl} it is the last function before the kernel. */
    private static final String SEARCH = "int test_candidates";

    /** One work-group: the statements that its warps ran, and the points that it labelled, by their place. */
    static final class Group {
        final int index;
        final SortedMap<Integer, PointWork> points = new TreeMap<>();
        long statements;

        Group(int index) {
            this.index = index;
        }
    }

    private static final class Tally {
        int ran;
        int waited;
        int polygons;
        int edges;
        int searched;
        long lanesAtEdges;
    }

    final List<Group> groups = new ArrayList<>();
    private final KernelLaunch.Range range;
    private final String labels;
    private final int polygonLine;
    private final int edgeLine;
    private final int searchLine;
    private final int kernelLine;
    private final Tally[] tallies;
    private Group current = new Group(0);

    WorkSurvey(Launch launch, boolean bundled) {
        range = launch.range();
        labels = launch.arguments().get(1).name();
        polygonLine = bundled ? lineOf(TAKES_POLYGON, launch) : 0;
        edgeLine = bundled ? lineOf(TESTS_EDGE, launch) : 0;
        searchLine = lineOf(SEARCH, launch);
        kernelLine = lineOf("__kernel", launch);
        tallies = new Tally[range.groupSize()];
    }

    /** The line of a bundled kernel that starts so, or 0. */
    static int lineOf(String start, Launch launch) {
        List<String> lines = launch.source().text().lines().toList();
        return 1
                + IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).strip().startsWith(start))
                        .findFirst()
                        .orElse(-1);
    }

    @Override
    public void group(int group) {
        current = new Group(group);
        groups.add(current);
        Arrays.setAll(tallies, any -> new Tally());
    }

    @Override
    public void statement(Warp warp, Place place) {
        current.statements++;
        long active = warp.activeLanes();
        int line = place.line();
        for (int lane = 0; lane < range.warp(); lane++) {
            Tally tally = tallies[warp.firstItem() + lane];
            if ((active >>> lane & 1) == 0) {
                tally.waited++;
                continue;
            }
            tally.ran++;
            tally.polygons += line == polygonLine ? 1 : 0;
            boolean searching = tally.searched > 0 || (searchLine > 0 && line > searchLine);
            tally.searched += searching && line < kernelLine ? 1 : 0;
            if (line == edgeLine) {
                tally.edges++;
                tally.lanesAtEdges += Long.bitCount(active);
            }
        }
    }

    @Override
    public void write(Warp warp, Place place, int lane, long pointer, int bytes, long bits) {
        if (warp.memory().objectOf(pointer).name().equals(labels)) {
            int nth = warp.firstItem() + lane;
            Tally tally = tallies[nth];
            int point = Pointers.offset(pointer) / Labeller.LABEL_BYTES;
            PointWork earlier = current.points.get(point);
            current.points.put(
                    point,
                    new PointWork(
                            point,
                            range.item(current.index, nth),
                            tally.ran + (earlier == null ? 0 : earlier.ran()),
                            tally.waited + (earlier == null ? 0 : earlier.waited()),
                            tally.polygons,
                            tally.edges,
                            tally.searched,
                            (double) tally.lanesAtEdges / Math.max(1, tally.edges)));
            tallies[nth] = new Tally();
        }
    }
}
