package org.splitswap.course.homework.problem;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Phrases;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.CommonSentences;
import org.splitswap.show.narrate.pool.Notation;

/** The same steps under each of the four fits, as a problem: which hole does each request take? */
record FitSheet(List<PoolSteps> fits) implements Sheet {
    /** Each step is worked four times. */
    static final int MOST_STEPS = 12;

    static FitSheet of(Scenario scenario, Solver solver) {
        if (scenario.steps().stream()
                .anyMatch(step ->
                        step instanceof Operation.Request request && request.verb() == Operation.Verb.REALLOC)) {
            throw Sheet.refusal(
                    scenario,
                    "a 'realloc' may take no hole, so a 'fits' worksheet cannot ask about it; make a 'pool' worksheet");
        }
        return new FitSheet(Stream.of(AllocatorKind.values())
                .filter(AllocatorKind::isFit)
                .map(fit -> new PoolSteps(solver.run(scenario.withAllocator(fit))))
                .toList());
    }

    @Override
    public List<Handout.Item> statement() {
        PoolSteps any = fits.get(0);
        String start = any.run().layout().conventions().holes().isEmpty()
                ? "The memory starts as one hole of " + size(any.after(0).freeBytes()) + "."
                : "The memory has holes of %s, in that order, with used memory between them."
                        .formatted(Phrases.and(any.after(0).holes().stream()
                                .map(hole -> size(hole.size()))
                                .toList()));
        return List.of(
                new Handout.Words(start
                        + " Work through the same steps four times, once under each fit, starting afresh each time."),
                new Handout.Words(any.listed() + Diagrams.scaleNote(atTheEnd())),
                Handout.Table.of(
                        List.of("Under", "a request takes the front of"),
                        fits.stream(),
                        fit -> List.of(
                                name(fit), SheetRules.hole(fit.run().layout().allocator()))),
                new Handout.Words(new SheetRules(any.run()).forEveryFit() + " 1K is 1,024 bytes."));
    }

    @Override
    public List<Handout.Item> scratch() {
        return List.of(
                new Handout.Heading("Draw the blocks into the holes"),
                atTheEnd().withRows(fits.stream().map(fit -> row(fit, 0)).toList()));
    }

    @Override
    public List<Ask> asks() {
        Unit unit = Unit.ofSizes(LongStream.concat(
                fits.get(0).requestedBytes(),
                fits.stream().flatMapToLong(fit -> fit.requests().flatMapToLong(step -> hole(fit, step).stream()))));
        return fits.stream()
                .map(fit -> new Ask(
                        "Under " + name(fit) + ", how large is the hole that each request is cut from?",
                        Optional.of("if none is large enough"),
                        fit.requests()
                                .map(step -> new Answer(
                                        fit.run().layout().allocator().word() + "-" + fit.requester(step),
                                        unit,
                                        hole(fit, step),
                                        new Narrator(fit.run()).stepSummary(step)))
                                .toList()))
                .toList();
    }

    @Override
    public List<Handout.Item> working() {
        return List.of(
                atTheEnd(),
                Handout.Table.of(
                        List.of("Under", "After", "the holes are"),
                        fits.stream()
                                .flatMap(fit -> fit.all()
                                        .map(step -> List.of(
                                                name(fit),
                                                fit.heading(step),
                                                fit.after(step).holes().stream()
                                                        .map(hole -> size(hole.size()))
                                                        .reduce((a, b) -> a + ", " + b)
                                                        .orElse("none")))),
                        row -> row));
    }

    private static OptionalLong hole(PoolSteps fit, int step) {
        return fit.events(step, PoolEvent.Allocate.class)
                .mapToLong(PoolEvent.Allocate::hole)
                .findFirst();
    }

    private Handout.Strips atTheEnd() {
        return Diagrams.memory(
                fits.get(0).run().layout(),
                fits.stream().map(fit -> row(fit, fit.run().steps())).toList());
    }

    private Handout.Strip row(PoolSteps fit, int step) {
        return Diagrams.row(name(fit), fit.after(step), hole -> size(hole.size()));
    }

    private static String name(PoolSteps fit) {
        return CommonSentences.name(fit.run().layout().allocator());
    }

    private String size(long bytes) {
        return Notation.of(fits.get(0).run().layout()).size(bytes);
    }
}
