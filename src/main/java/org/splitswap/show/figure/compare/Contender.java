package org.splitswap.show.figure.compare;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.narrate.pool.Notation;

/** One pool of a comparison: a run of steps alone, in which each step is one operation. */
public record Contender(String name, Run run, PoolTally tally) {

    /** What an operation did to this pool, in a few words. Empty at the start, and past its last operation. */
    public String outcome(int operation) {
        if (operation < 1 || operation > tally.operations()) {
            return "";
        }
        Notation notation = Notation.of(run.layout());
        String outcome = "";
        int moved = 0;
        for (int index = run.trace().endOfStep(operation - 1) + 1,
                        end = run.trace().endOfStep(operation);
                index <= end;
                index++) {
            Event event = run.trace().get(index).event();
            moved += event instanceof PoolEvent.Moved ? 1 : 0;
            outcome = words(event, notation).orElse(outcome);
        }
        return Stream.of(outcome, moved == 0 ? "" : Counts.of(moved, "move"))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private static Optional<String> words(Event event, Notation notation) {
        if (event instanceof PoolEvent.Allocate taken) {
            return Optional.of("%s gets %s at %s"
                    .formatted(
                            taken.block().name(),
                            notation.size(taken.block().size()),
                            notation.address(taken.block().offset())));
        }
        if (event instanceof PoolEvent.OutOfMemory failure) {
            return Optional.of("no room for " + failure.name());
        }
        if (event instanceof PoolEvent.Resize resize) {
            return Optional.of(resize.block().name() + " stays in place");
        }
        if (event instanceof PoolEvent.AlreadyAllocated again) {
            return Optional.of(again.name() + " has its block already");
        }
        if (event instanceof PoolEvent.NotOffered offer) {
            return Optional.of(offer.service() == PoolEvent.Service.DEFRAG ? "cannot move blocks" : "keeps no cache");
        }
        return event instanceof PoolEvent.NothingToFree ? Optional.of("nothing to free") : Optional.empty();
    }

    /** Where its cursor is at a place that may lie between operations: 2.5 is half way through the events of the third. */
    double positionAt(double operation) {
        int done = (int) Math.min(operation, tally.operations());
        int from = run.trace().endOfStep(done);
        return from + (run.trace().endOfStep(done + 1) - from) * (operation - Math.floor(operation));
    }
}
