package org.splitswap.course.homework.problem;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.Notation;

/** A pool's steps as a problem: where does each block go, and what merges? */
record PoolSheet(Run run) implements Sheet {
    static final int MOST_STEPS = 40;

    @Override
    public List<Handout.Item> statement() {
        String holes = run.layout().conventions().holes().isEmpty() ? "" : " The holes are " + steps().holes(0) + ".";
        return List.of(
                new Handout.Words(new Narrator(run).sentenceAt(Trace.START) + holes + " 1K is 1,024 bytes. "
                        + new SheetRules(run).text()),
                new Handout.Words(steps().listed() + Diagrams.scaleNote(strips())));
    }

    @Override
    public List<Handout.Item> scratch() {
        return List.of(
                new Handout.Heading("Draw the pool after each step, and fill in the table"),
                strips().blank(),
                table(step -> List.of("", "", "", "")));
    }

    @Override
    public List<Ask> asks() {
        Unit unit = unit();
        int last = run.steps();
        List<Answer> totals = new ArrayList<>();
        if (isBuddy()) {
            totals.add(total("splits", BuddyEvent.Split.class));
            totals.add(total("merges", BuddyEvent.Merge.class));
        }
        totals.add(new Answer(
                "largest-free",
                unit,
                run.end().pool().largestFree(),
                "The free blocks at the end are: " + steps().holes(last) + "."));
        List<Integer> checked =
                IntStream.of((last + 1) / 2, last).distinct().boxed().toList();
        if (rounds()) {
            checked.forEach(step -> totals.add(fragmentation(step, unit)));
        }
        String counts = isBuddy() ? "How many splits and merges are there in all? " : "";
        String fragmentation = rounds()
                ? " How much internal fragmentation is there in the blocks in use "
                        + Phrases.and(checked.stream()
                                .map(step -> "after step " + step)
                                .toList()) + "?"
                : "";
        return List.of(
                new Ask(
                        "At which address does each request's block start?",
                        Optional.of("if it gets none"),
                        steps().requests().map(step -> address(step, unit)).toList()),
                new Ask(counts + "How large is the largest free block at the end?" + fragmentation, totals));
    }

    @Override
    public List<Handout.Item> working() {
        return List.of(
                strips(),
                table(this::outcome),
                new Handout.Heading("Step by step"),
                Handout.Table.of(
                        List.of("Step", "Why"),
                        steps().all(),
                        step -> List.of(steps().heading(step), steps().why(step))));
    }

    private Answer address(int step, Unit unit) {
        String name = steps().requester(step);
        OptionalLong address = fails(step)
                ? OptionalLong.empty()
                : steps().after(step).blocks().stream()
                        .filter(block -> block.name().equals(name))
                        .mapToLong(block -> run.layout().conventions().base() + block.offset())
                        .findFirst();
        return new Answer("address-" + name, unit, address, new Narrator(run).stepSummary(step));
    }

    /** A request that is served after defragmenting has not failed. */
    private boolean fails(int step) {
        return steps().events(step, PoolEvent.OutOfMemory.class).findAny().isPresent()
                && steps().events(step, PoolEvent.Allocate.class).findAny().isEmpty();
    }

    private Answer total(String name, Class<?> type) {
        List<Integer> where =
                steps().all().filter(step -> count(step, type) > 0).toList();
        return new Answer(
                name,
                Unit.COUNT,
                where.stream().mapToLong(step -> count(step, type)).sum(),
                where.isEmpty()
                        ? "No step has any."
                        : Phrases.and(where.stream()
                                        .map(step -> count(step, type) + " in step " + step)
                                        .toList()) + ".");
    }

    private long count(int step, Class<?> type) {
        return steps().events(step, type).count();
    }

    private Answer fragmentation(int step, Unit unit) {
        PoolView pool = steps().after(step);
        return new Answer(
                "fragmentation-" + step,
                unit,
                pool.roundingBytes(),
                pool.blocks().isEmpty()
                        ? "No block is in use."
                        : pool.blocks().stream()
                                .map(block -> "%s in %s".formatted(unit.text(block.rounding()), block.name()))
                                .collect(Collectors.joining(" + ", "Each block's size less its request: ", ".")));
    }

    /** Whether the allocator can give more than is asked for. */
    private boolean rounds() {
        Conventions conventions = run.layout().conventions();
        boolean exact = run.layout().allocator().isFit() || run.layout().allocator() == AllocatorKind.ARENA;
        return !exact || conventions.header() > 0 || conventions.align() > 1;
    }

    private Unit unit() {
        LongStream places = steps().all()
                .flatMap(step -> steps().after(step).blocks().stream())
                .flatMapToLong(block -> LongStream.of(block.offset(), block.size()));
        return Unit.ofSizes(LongStream.concat(
                LongStream.concat(steps().requestedBytes(), places),
                LongStream.of(
                        run.layout().conventions().base(), run.end().pool().largestFree())));
    }

    private Handout.Table table(IntFunction<List<String>> cells) {
        return Handout.Table.of(
                List.of(
                        "Step",
                        "Block size",
                        "Address",
                        isBuddy() ? "Splits" : "Free after",
                        isBuddy() ? "Merges" : "Largest free"),
                steps().all(),
                step -> Stream.concat(Stream.of(steps().heading(step)), cells.apply(step).stream())
                        .toList());
    }

    private List<String> outcome(int step) {
        Notation notation = Notation.of(run.layout());
        Optional<Extent> block = steps().events(step, PoolEvent.OnBlock.class)
                .filter(event -> !(event instanceof PoolEvent.Moved))
                .findFirst()
                .map(PoolEvent.OnBlock::extent);
        PoolView after = steps().after(step);
        return List.of(
                block.map(extent -> notation.size(extent.size())).orElse(fails(step) ? "out of memory" : "–"),
                block.map(extent -> notation.address(extent.offset())).orElse("–"),
                isBuddy() ? "" + count(step, BuddyEvent.Split.class) : notation.size(after.freeBytes()),
                isBuddy() ? "" + count(step, BuddyEvent.Merge.class) : notation.size(after.largestFree()));
    }

    private Handout.Strips strips() {
        return Diagrams.memory(
                run.layout(),
                steps().all()
                        .map(step -> Diagrams.row(steps().heading(step), steps().after(step), hole -> ""))
                        .toList());
    }

    private boolean isBuddy() {
        return run.layout().allocator() == AllocatorKind.BUDDY;
    }

    private PoolSteps steps() {
        return new PoolSteps(run);
    }
}
