package org.splitswap.course.homework.problem;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.show.figure.draw.Rulers;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.pool.Notation;

/** The diagrams of sheets: memory on a ruling that can be drawn on by hand, and lanes on an axis of time. */
final class Diagrams {
    private static final int MOST_CELLS = 32;

    /** A stretched ruling starts from so few cells that there is room to label all its edges. */
    private static final int COARSE_CELLS = 8;

    private Diagrams() {}

    /** A pool's blocks and holes, in a row of that name. */
    static Handout.Strip row(String name, PoolView pool, Function<Extent, String> holeName) {
        List<Handout.Bar> bars = Stream.concat(
                        pool.holes().stream()
                                .map(hole -> new Handout.Bar(hole.offset(), hole.end(), holeName.apply(hole), true)),
                        pool.blocks().stream()
                                .map(block -> new Handout.Bar(
                                        block.offset(), block.extent().end(), block.name())))
                .sorted(Comparator.comparingLong(Handout.Bar::from))
                .toList();
        // What lies between the holes that a pool starts with is in use, and has no name.
        Stream<Handout.Bar> between = IntStream.range(
                        1, pool.layout().conventions().holes().isEmpty() ? 0 : bars.size())
                .mapToObj(index -> new Handout.Bar(
                        bars.get(index - 1).to(), bars.get(index).from(), ""))
                .filter(gap -> gap.from() < gap.to());
        return new Handout.Strip(name, Stream.concat(between, bars.stream()).toList());
    }

    /** Rows of a pool. Where a block is much smaller than a cell, the cells round it are halved until it can be drawn. */
    static Handout.Strips memory(PoolLayout layout, List<Handout.Strip> rows) {
        List<Handout.Bar> blocks = rows.stream()
                .flatMap(row -> row.bars().stream())
                .filter(bar -> !bar.free() && !bar.name().isEmpty())
                .toList();
        LongFunction<String> tick = Notation.of(layout)::address;
        Handout.Strips even = evenly(layout, MOST_CELLS, tick, rows);
        if (blocks.stream().allMatch(block -> isDrawable(block, even.edges().get(1), layout))) {
            return even;
        }
        NavigableSet<Long> edges =
                new TreeSet<>(evenly(layout, COARSE_CELLS, tick, rows).edges());
        for (Handout.Bar block : blocks) {
            while (edges.size() <= MOST_CELLS) {
                long from = requireNonNull(edges.floor(block.from()));
                long cell = requireNonNull(edges.higher(block.from())) - from;
                if (isDrawable(block, cell, layout)) {
                    break;
                }
                edges.add(from + cell / 2);
            }
        }
        return new Handout.Strips(List.copyOf(edges), tick, rows);
    }

    /** What a sheet must say of a ruling, after a space. */
    static String scaleNote(Handout.Strips strips) {
        return strips.isEven() ? "" : " The scale is stretched where the blocks are small.";
    }

    /** A buddy block must fill whole cells. Other blocks end anywhere, and need only room for their names. */
    private static boolean isDrawable(Handout.Bar block, long cell, PoolLayout layout) {
        return cell <= (block.to() - block.from()) * (layout.allocator() == AllocatorKind.BUDDY ? 1 : 2);
    }

    private static Handout.Strips evenly(
            PoolLayout layout, int mostCells, LongFunction<String> tick, List<Handout.Strip> rows) {
        long kilo = layout.size() % Sizes.K == 0 && layout.size() >= mostCells * Sizes.K ? Sizes.K : 1;
        long unit = layout.allocator() == AllocatorKind.BUDDY || Long.bitCount(layout.size()) == 1
                ? Math.max(layout.minBlock(), Sizes.ceilPowerOfTwo(layout.size()) / mostCells)
                : kilo * Rulers.roundStep((double) layout.size() / kilo / mostCells);
        return new Handout.Strips((int) ((layout.size() + unit - 1) / unit), unit, tick, rows);
    }

    /** The lanes' work, on an axis whose round length does not give the answer away. */
    static Handout.Strips lanes(Run run, Predicate<Subject> wanted, Function<Subject, String> name) {
        List<Handout.Strip> rows = run.timeline().lanes().stream()
                .map(lane -> new Handout.Strip(
                        lane.name(),
                        lane.work().spans().stream()
                                .filter(span -> wanted.test(span.what()))
                                .map(span ->
                                        new Handout.Bar(span.startNanos(), span.endNanos(), name.apply(span.what())))
                                .toList()))
                .toList();
        long end = rows.stream()
                .flatMap(row -> row.bars().stream())
                .mapToLong(Handout.Bar::to)
                .max()
                .orElse(0);
        long unit = LongStream.iterate(1, decade -> decade * 10)
                .flatMap(decade -> LongStream.of(decade, 2 * decade, 5 * decade))
                .filter(cell -> 48 * cell >= end && cell >= Math.min(Times.MILLISECOND, end / 4))
                .findFirst()
                .orElseThrow();
        return new Handout.Strips(end > 32 * unit ? 48 : 32, unit, Times::format, rows);
    }
}
