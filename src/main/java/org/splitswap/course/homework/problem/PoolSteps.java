package org.splitswap.course.homework.problem;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.Notation;

/** What the steps of a pool's run did. Steps count from 1. */
record PoolSteps(Run run) {
    Stream<Integer> all() {
        return IntStream.rangeClosed(1, run.steps()).boxed();
    }

    /** The steps that ask for memory. */
    Stream<Integer> requests() {
        return all().filter(step -> operation(step) instanceof Operation.Request);
    }

    String requester(int step) {
        return ((Operation.Request) operation(step)).name();
    }

    LongStream requestedBytes() {
        return run.scenario().steps().stream().flatMapToLong(step -> step.requested().stream());
    }

    /** The pool after a step, or for 0 at the start. */
    PoolView after(int step) {
        return run.trace().stateAt(run.trace().endOfStep(step)).pool();
    }

    String heading(int step) {
        return new Narrator(run).heading(step);
    }

    /** The steps in one sentence, with their numbers. */
    String listed() {
        return all().map(step -> "(" + step + ")\u00a0" + heading(step).replace(' ', '\u00a0'))
                .collect(Collectors.joining(", ", "The steps are: ", "."));
    }

    /** All that the engine says of a step. */
    String why(int step) {
        Narrator narrator = new Narrator(run);
        return indices(step)
                .filter(index -> run.trace().get(index).event() instanceof PoolEvent)
                .map(narrator::sentenceAt)
                .collect(Collectors.joining(" "));
    }

    <E> Stream<E> events(int step, Class<E> type) {
        return indices(step)
                .map(index -> run.trace().get(index).event())
                .filter(type::isInstance)
                .map(type::cast);
    }

    /** Such as "128K at 0, 512K at 512K". */
    String holes(int step) {
        Notation notation = Notation.of(run.layout());
        List<Extent> holes = after(step).holes();
        return holes.isEmpty()
                ? "none"
                : holes.stream()
                        .limit(PoolSheet.MOST_STEPS)
                        .map(hole -> notation.size(hole.size()) + " at " + notation.address(hole.offset()))
                        .collect(Collectors.joining(", ", "", holes.size() > PoolSheet.MOST_STEPS ? ", …" : ""));
    }

    private Operation operation(int step) {
        return run.scenario().steps().get(step - 1);
    }

    private Stream<Integer> indices(int step) {
        return IntStream.rangeClosed(
                        run.trace().endOfStep(step - 1) + 1, run.trace().endOfStep(step))
                .boxed();
    }
}
