package org.splitswap.show.figure.compare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.SameRequests;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.narrate.Comparisons;

/**
 * Pools side by side. Their events differ, so what they share is the operation.
 *
 * @param notes what the user should know about how they were compared
 */
public record PoolComparison(String title, List<Contender> contenders, List<String> notes) {

    /** The same requests under several allocators. */
    public static PoolComparison ofAllocators(SameRequests same) {
        boolean oneSize =
                same.runs().stream().map(run -> run.layout().size()).distinct().count() == 1;
        return new PoolComparison(
                same.runs().get(0).scenario().title(),
                same.runs().stream()
                        .map(run -> new Contender(
                                nameOf(run.layout().allocator())
                                        + (oneSize
                                                ? ""
                                                : " in "
                                                        + Sizes.format(
                                                                run.layout().size())),
                                run,
                                new PoolTally(run)))
                        .toList(),
                same.notes());
    }

    /** Runs of steps alone, each in a pool of its own. */
    public static PoolComparison ofRuns(List<Run> runs) {
        List<String> names =
                runs.stream().map(run -> Comparisons.name(run, runs)).toList();
        return new PoolComparison(
                runs.stream().map(run -> run.scenario().title()).distinct().collect(Collectors.joining(" against ")),
                IntStream.range(0, runs.size())
                        .mapToObj(index ->
                                new Contender(names.get(index), runs.get(index), new PoolTally(runs.get(index))))
                        .toList(),
                runs.stream()
                                .allMatch(run -> run.scenario()
                                        .steps()
                                        .equals(runs.get(0).scenario().steps()))
                        ? List.of()
                        : List.of("Their steps differ, so each pool follows its own."));
    }

    /** An allocator's name as a heading. */
    public static String nameOf(AllocatorKind allocator) {
        return switch (allocator) {
            case TLSF -> "TLSF";
            case PYTORCH -> "PyTorch";
            default -> Phrases.capitalised(allocator.word().replace('-', ' '));
        };
    }

    public int operations() {
        return contenders.stream()
                .mapToInt(contender -> contender.tally().operations())
                .max()
                .orElse(0);
    }

    /** Returns the number of an operation, or refuses it. */
    public int requireOperation(int operation) {
        if (operation < 1 || operation > operations()) {
            throw new BadInputException("there is no step %s; these pools have %s, counted from 1"
                    .formatted(operation, Counts.of(operations(), "step")));
        }
        return operation;
    }

    /** The first operation after which the first pool's steps want the most at once. */
    public int fullest() {
        List<Operation> steps = contenders.get(0).run().scenario().steps();
        Map<String, Long> wanted = new HashMap<>();
        long total = 0;
        long most = 0;
        int fullest = 0;
        for (int index = 0; index < steps.size(); index++) {
            if (steps.get(index) instanceof Operation.Request request) {
                total += request.bytes() - Objects.requireNonNullElse(wanted.put(request.name(), request.bytes()), 0L);
            } else if (steps.get(index) instanceof Operation.Free free) {
                total -= Objects.requireNonNullElse(wanted.remove(free.name()), 0L);
            }
            fullest = total > most ? index + 1 : fullest;
            most = Math.max(most, total);
        }
        return fullest;
    }

    public boolean allEmptyAfter(int operation) {
        return contenders.stream()
                .allMatch(contender -> contender.tally().after(operation).pool().allocatedBytes() == 0);
    }

    /** Where there is most to see: the end or, if everything has been freed by then, the fullest moment. */
    public int telling() {
        return allEmptyAfter(operations()) ? fullest() : operations();
    }

    /** Which operation this is and, where the pools agree, what it asks. */
    public String heading(int operation) {
        if (operation == 0) {
            return "Before the first of " + Counts.of(operations(), "operation");
        }
        List<String> asked = contenders.stream()
                .map(Contender::run)
                .filter(run -> operation <= run.scenario().steps().size())
                .map(run -> run.scenario()
                        .steps()
                        .get(operation - 1)
                        .text(run.layout().conventions().page()))
                .distinct()
                .toList();
        return "Operation %s of %s: %s"
                .formatted(Counts.format(operation), Counts.format(operations()), String.join(" against ", asked));
    }

    /** Every address of every pool. PyTorch's may lie past the size of its card. */
    public Range whole() {
        return new Range(
                0,
                contenders.stream()
                        .mapToLong(contender -> Math.max(
                                contender.run().layout().size(),
                                contender.tally().highestAddress()))
                        .max()
                        .orElse(1));
    }

    /** The whole or, where no pool ever uses more than its first quarter, only so much as is used. */
    public Range usualRange() {
        long used = Sizes.ceilPowerOfTwo(Math.max(
                1,
                contenders.stream()
                        .mapToLong(contender -> contender.tally().highestAddress())
                        .max()
                        .orElse(0)));
        return used > 1 && used <= whole().length() / 4 ? new Range(0, used) : whole();
    }
}
