package org.splitswap.show.figure.graph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.show.figure.draw.Typeface;

/**
 * A task graph in columns, each task to the right of all that it depends on.
 *
 * <p>An edge that passes a column takes a slot in it, so that it runs between the nodes. Each column is ordered by where
 * its slots' edges come from, which untangles most crossings. A column that would be too tall for its names spills into
 * the next, and the edges that fan out of one task, or into one, share their slots.
 *
 * @param columns the tasks of each column
 * @param slots where each task lies
 * @param edges none for a graph that is too large to draw node by node
 * @param rows the height of the fullest column, in nodes
 * @param nameWidth what the longest name needs
 */
public record GraphLayout(
        List<List<Integer>> columns, List<Slot> slots, List<Route> edges, double rows, double nameWidth) {
    /** So many names above each other can be read in a laptop's panel. Large graphs get more. */
    private static final int USUAL_ROWS = 7;
    /** With more tasks or edges than this, no name could be read and no edge followed. */
    private static final int MOST_DRAWN = 600;

    /** A passing edge needs this much of a node's height. */
    private static final double PASSING_ROWS = 0.2;

    /** The edges that pass a column together, because they all leave one task or all reach it. */
    private record Bundle(int column, int task, boolean leaving) {}

    /** A place: a column, and a row counted from the middle of the picture. */
    public record Slot(int column, double row) {}

    /** An edge, and the slots that it passes through, its ends included. */
    public record Route(int from, int to, List<Slot> slots) {}

    private static final class Cell {
        final int column;
        final double height;
        final List<Cell> sources = new ArrayList<>();
        double row;

        Cell(int column, double height, List<List<Cell>> grid) {
            this.column = column;
            this.height = height;
            while (grid.size() <= column) {
                grid.add(new ArrayList<>());
            }
            grid.get(column).add(this);
        }

        Slot slot() {
            return new Slot(column, row);
        }
    }

    public boolean isDetailed() {
        return rows > 0;
    }

    public static GraphLayout of(TaskGraph graph) {
        long edgeCount = graph.sorted().stream()
                .mapToLong(task -> graph.predecessors(task).size())
                .sum();
        if (Math.max(graph.size(), edgeCount) > MOST_DRAWN) {
            return new GraphLayout(columns(depths(graph, Integer.MAX_VALUE)), List.of(), List.of(), 0, 0);
        }
        int[] depth = depths(graph, Math.max(USUAL_ROWS, (int) Math.sqrt(graph.size())));
        int[] successors = new int[graph.size()];
        graph.sorted().forEach(task -> graph.predecessors(task).forEach(before -> successors[before]++));
        List<List<Cell>> grid = new ArrayList<>();
        List<Cell> nodes = IntStream.range(0, graph.size())
                .mapToObj(task -> new Cell(depth[task], 1, grid))
                .toList();
        Map<Bundle, Cell> passing = new HashMap<>();
        List<Supplier<Route>> routes = new ArrayList<>();
        for (int task : graph.sorted()) {
            for (int before : graph.predecessors(task)) {
                boolean leaving = successors[before] >= graph.predecessors(task).size();
                List<Cell> path = new ArrayList<>(List.of(nodes.get(before)));
                for (int column = depth[before] + 1; column <= depth[task]; column++) {
                    Cell next = column == depth[task]
                            ? nodes.get(task)
                            : passing.computeIfAbsent(
                                    new Bundle(column, leaving ? before : task, leaving),
                                    bundle -> new Cell(bundle.column(), PASSING_ROWS, grid));
                    next.sources.add(path.get(path.size() - 1));
                    path.add(next);
                }
                routes.add(() ->
                        new Route(before, task, path.stream().map(Cell::slot).toList()));
            }
        }
        grid.forEach(GraphLayout::stack);
        return new GraphLayout(
                columns(depth),
                nodes.stream().map(Cell::slot).toList(),
                routes.stream().map(Supplier::get).toList(),
                grid.stream().mapToDouble(GraphLayout::height).max().orElse(1),
                IntStream.range(0, graph.size())
                        .mapToDouble(
                                task -> Typeface.STRONG.width(graph.task(task).name()))
                        .max()
                        .orElse(0));
    }

    /** Each task's column: the first that has room, after all that the task depends on. */
    private static int[] depths(TaskGraph graph, int mostRows) {
        int[] depth = new int[graph.size()];
        int[] filled = new int[graph.size()];
        for (int task : graph.sorted()) {
            int column = graph.predecessors(task).stream()
                    .mapToInt(before -> depth[before] + 1)
                    .max()
                    .orElse(0);
            while (filled[column] == mostRows) {
                column++;
            }
            filled[column]++;
            depth[task] = column;
        }
        return depth;
    }

    private static List<List<Integer>> columns(int[] depth) {
        return List.copyOf(IntStream.range(0, depth.length)
                .boxed()
                .collect(Collectors.groupingBy(task -> depth[task], TreeMap::new, Collectors.toList()))
                .values());
    }

    private static void stack(List<Cell> column) {
        column.sort(Comparator.comparingDouble(cell -> cell.sources.stream()
                .mapToDouble(source -> source.row)
                .average()
                .orElse(0)));
        double top = -height(column) / 2;
        for (Cell cell : column) {
            cell.row = top + cell.height / 2;
            top += cell.height;
        }
    }

    private static double height(List<Cell> column) {
        return column.stream().mapToDouble(cell -> cell.height).sum();
    }
}
