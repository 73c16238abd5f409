package org.splitswap.run.engine.order;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.splitswap.run.engine.order.StraightLoop.Buffer;
import org.splitswap.run.engine.order.StraightLoop.Statement;
import org.splitswap.run.engine.order.StraightLoop.Verb;

/**
 * The hazards of a straight loop, by brute force. It plays the host and the device in every order that the program allows,
 * one move at a time, and notes which call it ever saw over while which other was not. It shares nothing with the checker.
 */
final class AllOrders {
    /** A hazard, as the report gives it. */
    record Finding(String kind, String buffer, int frame, List<Integer> lines) {}

    /** The host is about to make call {@code next}. The bits of {@code over} are the commands and releases that have happened. */
    private record State(int next, long over) {
        boolean isOver(int index) {
            return (over >> index & 1) == 1;
        }
    }

    private final List<Statement> statements;
    private final Set<State> seen = new HashSet<>();
    private final boolean[][] canBeFirst;

    AllOrders(StraightLoop loop) {
        statements = loop.statements();
        if (statements.size() > Long.SIZE) {
            throw new IllegalArgumentException("too long for brute force");
        }
        canBeFirst = new boolean[statements.size()][statements.size()];
        play(new State(0, 0));
    }

    /** Whether no order has the second of two commands first. */
    boolean isAlwaysBefore(int first, int second) {
        return first != second && !canBeFirst[second][first];
    }

    Set<Finding> hazards() {
        Set<Finding> found = new HashSet<>();
        for (int later = 0; later < statements.size(); later++) {
            for (Buffer buffer : statements.get(later).buffers()) {
                for (int earlier = 0; earlier < later; earlier++) {
                    ofPair(earlier, later, buffer).ifPresent(found::add);
                }
                if (statements.get(later).isCommand() && !statements.get(later).writes(buffer)) {
                    found.addAll(ofRead(later, buffer));
                }
            }
        }
        return found;
    }

    private void play(State state) {
        if (!seen.add(state)) {
            return;
        }
        for (int index = 0; index < state.next(); index++) {
            Statement one = statements.get(index);
            if (state.isOver(index)) {
                for (int other = 0; other < statements.size(); other++) {
                    canBeFirst[index][other] |= !state.isOver(other);
                }
            } else if (!one.buffers().isEmpty() && isUnblocked(index, state)) {
                play(new State(state.next(), state.over() | 1L << index));
            }
        }
        if (state.next() < statements.size()
                && (!statements.get(state.next()).buffers().isEmpty() || isUnblocked(state.next(), state))) {
            play(new State(state.next() + 1, state.over()));
        }
    }

    private boolean isUnblocked(int index, State state) {
        Statement one = statements.get(index);
        return IntStream.range(0, index)
                .filter(earlier -> !state.isOver(earlier))
                .mapToObj(statements::get)
                .noneMatch(open -> one.events().contains(open.id())
                        || (one.verb() == Verb.RENDER && open.verb() == Verb.RENDER)
                        || ((one.isQueued() || one.verb() == Verb.FINISH)
                                && open.isQueued()
                                && one.queue() == open.queue()));
    }

    private Optional<Finding> ofPair(int earlier, int later, Buffer buffer) {
        Statement first = statements.get(earlier);
        Statement second = statements.get(later);
        if (!first.buffers().contains(buffer)) {
            return Optional.empty();
        }
        if (first.verb() == Verb.RELEASE) {
            return Optional.of(finding("use-after-release", buffer, second, earlier, later));
        }
        if (second.verb() == Verb.RELEASE) {
            return canBeFirst[later][earlier]
                    ? Optional.of(finding("use-after-release", buffer, first, earlier, later))
                    : Optional.empty();
        }
        boolean clash =
                (first.writes(buffer) || second.writes(buffer)) && cells(first).anyMatch(second::covers);
        return clash && canBeFirst[earlier][later] && canBeFirst[later][earlier]
                ? Optional.of(finding("race", buffer, second, earlier, later))
                : Optional.empty();
    }

    private List<Finding> ofRead(int index, Buffer buffer) {
        Statement reader = statements.get(index);
        List<Finding> found = new ArrayList<>();
        cells(reader).forEach(cell -> {
            OptionalInt writer = lastWriter(index, buffer, cell);
            if (writer.isEmpty()) {
                found.add(finding("unwritten", buffer, reader, index));
            } else if (reader.verb() == Verb.RENDER) {
                lastWriter(
                                writer.getAsInt(),
                                statements.get(writer.getAsInt()).buffers().get(0),
                                cell)
                        .stream()
                        .filter(compute -> statements.get(compute).frame() != reader.frame())
                        .forEach(compute -> found.add(finding("wrong-frame", buffer, reader, compute, index)));
            }
        });
        return found;
    }

    private OptionalInt lastWriter(int before, Buffer buffer, int cell) {
        return IntStream.range(0, before)
                .filter(index -> statements.get(index).writes(buffer)
                        && statements.get(index).covers(cell))
                .max();
    }

    private static IntStream cells(Statement one) {
        return IntStream.range(0, StraightLoop.CELLS).filter(one::covers);
    }

    private static Finding finding(String kind, Buffer buffer, Statement ofFrame, int... indexes) {
        return new Finding(
                kind,
                buffer.label(),
                ofFrame.frame(),
                IntStream.of(indexes).mapToObj(StraightLoop::line).toList());
    }
}
