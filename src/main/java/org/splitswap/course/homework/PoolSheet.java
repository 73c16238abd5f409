package org.splitswap.course.homework;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.figure.draw.Rulers;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.Notation;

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
                new Handout.Words(new Narrator(run).sentenceAt(Trace.START) + givenHoles() + " 1K is 1,024 bytes."),
                new Handout.Words(new SheetRules(run).text()),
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
                        endHeading(),
                        List.of(free(), notation().size(run.end().pool().roundingBytes())))),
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
                                + notation().address(taken.extent().offset()))
                        .collect(Collectors.joining(", "))
                + "; free: " + free() + "; internal fragmentation "
                + notation().size(run.end().pool().roundingBytes());
    }

    private String givenHoles() {
        return run.layout().conventions().holes().isEmpty()
                ? ""
                : " The holes are " + free(run.trace().stateAt(Trace.START).pool()) + ".";
    }

    private boolean isBuddy() {
        return run.layout().allocator() == AllocatorKind.BUDDY;
    }

    private Notation notation() {
        return Notation.of(run.layout());
    }

    private static List<String> endHeading() {
        return List.of("The free blocks, by size and address", "Internal fragmentation");
    }

    private Handout.Table table(IntFunction<List<String>> cells) {
        return Sheet.table(
                List.of(
                        "Step",
                        "Block size",
                        "Address",
                        isBuddy() ? "Splits" : "Free after",
                        isBuddy() ? "Merges" : "Largest free"),
                steps(),
                step -> Stream.concat(Stream.of(new Narrator(run).heading(step)), cells.apply(step).stream())
                        .toList());
    }

    private List<String> outcome(int step) {
        Optional<Extent> block =
                events(step, PoolEvent.OnBlock.class).findFirst().map(PoolEvent.OnBlock::extent);
        String none = events(step, PoolEvent.OutOfMemory.class).findAny().isPresent() ? "out of memory" : "–";
        PoolView after = run.trace().stateAt(run.trace().endOfStep(step)).pool();
        return List.of(
                block.map(extent -> notation().size(extent.size())).orElse(none),
                block.map(extent -> notation().address(extent.offset())).orElse("–"),
                isBuddy()
                        ? "" + events(step, BuddyEvent.Split.class).count()
                        : notation().size(after.freeBytes()),
                isBuddy()
                        ? "" + events(step, BuddyEvent.Merge.class).count()
                        : notation().size(after.largestFree()));
    }

    private Handout.Strips strips() {
        PoolLayout layout = run.layout();
        long kilo = layout.size() % Sizes.K == 0 && layout.size() >= MOST_CELLS * Sizes.K ? Sizes.K : 1;
        long unit = isBuddy() || Long.bitCount(layout.size()) == 1
                ? Math.max(layout.minBlock(), Sizes.ceilPowerOfTwo(layout.size()) / MOST_CELLS)
                : kilo * Rulers.roundStep((double) layout.size() / kilo / MOST_CELLS);
        return new Handout.Strips(
                (int) ((layout.size() + unit - 1) / unit),
                unit,
                notation()::address,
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
        return free(run.end().pool());
    }

    private String free(PoolView pool) {
        List<Extent> free = pool.holes();
        return free.isEmpty()
                ? "none"
                : free.stream()
                        .limit(MOST_STEPS)
                        .map(extent -> notation().size(extent.size()) + " at "
                                + notation().address(extent.offset()))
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
