package org.splitswap.course.homework;

import static org.splitswap.base.Sizes.exact;
import static org.splitswap.base.Sizes.format;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.Roots;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;

/** A pool's steps as a problem: where does each block go, and what merges? */
record PoolSheet(Run run) implements Sheet {
    private static final int MOST_STEPS = 40;
    private static final int MOST_CELLS = 32;

    PoolSheet {
        Sheet.requireAtMost(MOST_STEPS, run.steps(), "step", run);
    }

    @Override
    public List<Handout.Item> problem() {
        return List.of(
                new Handout.Words(new Narrator(run).sentenceAt(Trace.START) + " 1K is 1,024 bytes."),
                new Handout.Words(
                        "A request is rounded up to a block size, and takes the smallest free block that fits. On a tie it takes the lowest address. "
                                + "A block that is too large is halved, and the lower half is kept. A freed block merges with its buddy for as long as that is free and whole."
                                + furtherRules()),
                new Handout.Heading("1. Draw the pool after each step"),
                strips().blank(),
                new Handout.Heading("2. Fill in the table"),
                table(step -> List.of("", "", "", "")),
                new Handout.Heading("3. At the end"),
                new Handout.Table(List.of(endHeading(), List.of("", ""))));
    }

    @Override
    public List<Handout.Item> solution() {
        Narrator narrator = new Narrator(run);
        return List.of(
                strips(),
                table(this::outcome),
                new Handout.Table(List.of(
                        endHeading(), List.of(free(), format(run.end().pool().roundingBytes())))),
                new Handout.Heading("Step by step"),
                Sheet.table(
                        List.of("Step", "Why"),
                        steps(),
                        step -> List.of(
                                narrator.heading(step),
                                indices(step)
                                        .filter(index -> run.trace().get(index).event() instanceof PoolEvent)
                                        .map(narrator::sentenceAt)
                                        .collect(Collectors.joining(" ")))));
    }

    @Override
    public String key() {
        return steps().flatMap(step -> events(step, PoolEvent.Allocate.class))
                        .map(taken -> taken.block().name() + " at "
                                + exact(taken.extent().offset()))
                        .collect(Collectors.joining(", "))
                + "; free: " + free() + "; rounding " + format(run.end().pool().roundingBytes());
    }

    /** Rules that only a teacher's own scenario can need. */
    private String furtherRules() {
        List<Operation> steps = run.scenario().steps();
        boolean resizes = steps.stream()
                .anyMatch(
                        step -> step instanceof Operation.Request request && request.verb() == Operation.Verb.REALLOC);
        OptionalDouble threshold = run.scenario().pool().autoDefrag();
        return (resizes ? " A block shrinks in place; to grow, it takes a new block and then frees the old one." : "")
                + (steps.contains(new Operation.Defrag()) || threshold.isPresent()
                        ? " Defragmenting takes each size in turn, smallest first: while two blocks of that size are free, it empties the buddy "
                                + "with the fewest bytes in use (the highest on a tie) into the lowest other one. Reserved blocks never move."
                        : "")
                + (threshold.isPresent()
                        ? " The pool defragments when a free leaves it more than "
                                + Counts.percent(threshold.getAsDouble())
                                + " fragmented, or when that would let a request fit."
                        : "");
    }

    private static List<String> endHeading() {
        return List.of("The free blocks, by size and address", "Bytes lost to rounding");
    }

    private Handout.Table table(IntFunction<List<String>> cells) {
        return Sheet.table(
                List.of("Step", "Block size", "Address", "Splits", "Merges"),
                steps(),
                step -> Stream.concat(Stream.of(new Narrator(run).heading(step)), cells.apply(step).stream())
                        .toList());
    }

    private List<String> outcome(int step) {
        Optional<Extent> block =
                events(step, PoolEvent.OnBlock.class).findFirst().map(PoolEvent.OnBlock::extent);
        String none = events(step, PoolEvent.OutOfMemory.class).findAny().isPresent() ? "out of memory" : "–";
        return List.of(
                block.map(extent -> format(extent.size())).orElse(none),
                block.map(extent -> exact(extent.offset())).orElse("–"),
                "" + events(step, BuddyEvent.Split.class).count(),
                "" + events(step, BuddyEvent.Merge.class).count());
    }

    private Handout.Strips strips() {
        PoolLayout layout = run.layout();
        long unit = Math.max(layout.minBlock(), new Roots(layout).cover().size() / MOST_CELLS);
        return new Handout.Strips(
                (int) ((layout.size() + unit - 1) / unit),
                unit,
                Sizes::exact,
                steps().map(step -> {
                            PoolView pool = run.trace()
                                    .stateAt(run.trace().endOfStep(step))
                                    .pool();
                            return new Handout.Strip(
                                    new Narrator(run).heading(step),
                                    Stream.concat(
                                                    pool.holes().stream()
                                                            .map(extent ->
                                                                    new Handout.Bar(extent.offset(), extent.end(), "")),
                                                    pool.blocks().stream()
                                                            .map(block -> new Handout.Bar(
                                                                    block.offset(),
                                                                    block.extent()
                                                                            .end(),
                                                                    block.name())))
                                            .toList());
                        })
                        .toList());
    }

    private String free() {
        List<Extent> free = run.end().pool().holes();
        return free.isEmpty()
                ? "none"
                : free.stream()
                        .limit(MOST_STEPS)
                        .map(extent -> format(extent.size()) + " at " + exact(extent.offset()))
                        .collect(Collectors.joining(", ", "", free.size() > MOST_STEPS ? ", …" : ""));
    }

    private Stream<Integer> steps() {
        return IntStream.rangeClosed(1, run.steps()).boxed();
    }

    private Stream<Integer> indices(int step) {
        return IntStream.rangeClosed(
                        run.trace().endOfStep(step - 1) + 1, run.trace().endOfStep(step))
                .boxed();
    }

    private <E> Stream<E> events(int step, Class<E> type) {
        return indices(step)
                .map(index -> run.trace().get(index).event())
                .filter(type::isInstance)
                .map(type::cast);
    }
}
