package org.splitswap.runtime.simt.trace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;

/**
 * One warp at a cursor.
 *
 * @param earlier its status just before this statement, which tells whether its turn has only now come
 * @param statement the one that it is at, or ran last; none before it starts
 * @param active the lanes that run. Once a condition has split them, those for which it was true.
 * @param waiting all its other lanes, once it has started
 * @param resumed the lanes that run this statement and waited during the one before, with why they did
 * @param variables those in scope in its current function, the outermost first
 * @param effects what the statement has brought about so far
 */
public record WarpState(
        Status status,
        Status earlier,
        Optional<WarpEvent.Statement> statement,
        long active,
        List<Waiting> waiting,
        List<Waiting> resumed,
        List<LaneVariable> variables,
        List<WarpEvent> effects) {
    /** Only one warp runs at a time. One that has passed a barrier is ready until its turn comes. */
    public enum Status {
        NOT_STARTED,
        RUNNING,
        AT_BARRIER,
        READY,
        FINISHED,
        UNRECORDED
    }

    static WarpState notStarted(long lanes, int width) {
        long spare = LaneSets.first(width) & ~lanes;
        return new WarpState(
                Status.NOT_STARTED,
                Status.NOT_STARTED,
                Optional.empty(),
                0,
                spare == 0 ? List.of() : List.of(new Waiting(Waiting.Reason.PAST_END, 0, spare)),
                List.of(),
                List.of(),
                List.of());
    }

    /** 0 before it starts. */
    public int line() {
        return statement.map(WarpEvent.Statement::line).orElse(0);
    }

    public Optional<Waiting> whyWaiting(int lane) {
        return waiting.stream()
                .filter(some -> LaneSets.contains(some.lanes(), lane))
                .findFirst();
    }

    /** The statement's accesses so far, in order. */
    public List<WarpEvent.Access> accesses() {
        return effects(WarpEvent.Access.class);
    }

    /** The statement's test, once it is made. */
    public Optional<WarpEvent.Branch> branch() {
        return effects(WarpEvent.Branch.class).stream().findFirst();
    }

    public <E extends WarpEvent> List<E> effects(Class<E> type) {
        return effects.stream().filter(type::isInstance).map(type::cast).toList();
    }

    WarpState apply(WarpEvent event) {
        if (event instanceof WarpEvent.Statement next) {
            return starting(next);
        }
        if (event instanceof WarpEvent.Cut) {
            return new WarpState(
                    Status.UNRECORDED, earlier, statement, active, waiting, List.of(), variables, List.of(event));
        }
        List<WarpEvent> more = plus(effects, event);
        if (event instanceof WarpEvent.Assign assign) {
            return new WarpState(
                    status,
                    earlier,
                    statement,
                    active,
                    waiting,
                    resumed,
                    assigned(variables, assign.variables()),
                    more);
        }
        if (event instanceof WarpEvent.Branch branch && branch.diverges()) {
            return parking(
                    status,
                    branch.notTaken(),
                    statement.orElseThrow().kind() == StatementKind.LOOP
                            ? Waiting.Reason.LEFT_LOOP
                            : Waiting.Reason.CONDITION_FALSE,
                    more);
        }
        if (event instanceof WarpEvent.Arrive) {
            return parking(Status.AT_BARRIER, active, Waiting.Reason.AT_BARRIER, more);
        }
        if (event instanceof WarpEvent.Finish) {
            List<Waiting> gone = waiting.stream()
                    .filter(some ->
                            some.reason() == Waiting.Reason.FINISHED || some.reason() == Waiting.Reason.PAST_END)
                    .toList();
            long last = active | (lanesOf(waiting) & ~lanesOf(gone));
            return new WarpState(
                    Status.FINISHED,
                    earlier,
                    statement,
                    0,
                    plus(gone, new Waiting(Waiting.Reason.FINISHED, 0, last)),
                    resumed,
                    variables,
                    more);
        }
        return new WarpState(status, earlier, statement, active, waiting, resumed, variables, more);
    }

    WarpState released() {
        if (status != Status.AT_BARRIER) {
            return this;
        }
        List<Waiting> others = waiting.stream()
                .filter(some -> some.reason() != Waiting.Reason.AT_BARRIER)
                .toList();
        return new WarpState(
                Status.READY,
                earlier,
                statement,
                lanesOf(waiting) & ~lanesOf(others),
                others,
                resumed,
                variables,
                effects);
    }

    private WarpState starting(WarpEvent.Statement next) {
        List<Waiting> woken = new ArrayList<>();
        for (Waiting some : waiting) {
            if ((some.lanes() & next.active()) != 0) {
                woken.add(new Waiting(some.reason(), some.line(), some.lanes() & next.active()));
            }
        }
        List<LaneVariable> inScope = next.kept() == variables.size() ? variables : variables.subList(0, next.kept());
        return new WarpState(
                Status.RUNNING,
                status,
                Optional.of(next),
                next.active(),
                next.waiting(),
                List.copyOf(woken),
                assigned(inScope, next.entering()),
                List.of());
    }

    private WarpState parking(Status newStatus, long lanes, Waiting.Reason reason, List<WarpEvent> newEffects) {
        return new WarpState(
                newStatus,
                earlier,
                statement,
                active & ~lanes,
                plus(waiting, new Waiting(reason, line(), lanes)),
                resumed,
                variables,
                newEffects);
    }

    /** Each changed variable takes the place of the one with its name, or else comes last. */
    static List<LaneVariable> assigned(List<LaneVariable> variables, List<LaneVariable> changed) {
        if (changed.isEmpty()) {
            return List.copyOf(variables);
        }
        Map<String, LaneVariable> byName = new LinkedHashMap<>();
        variables.forEach(variable -> byName.put(variable.name(), variable));
        changed.forEach(variable -> byName.put(variable.name(), variable));
        return List.copyOf(byName.values());
    }

    private static long lanesOf(List<Waiting> waiting) {
        return waiting.stream().mapToLong(Waiting::lanes).reduce(0, (a, b) -> a | b);
    }

    static <T> List<T> plus(List<T> list, T last) {
        List<T> longer = new ArrayList<>(list);
        longer.add(last);
        return List.copyOf(longer);
    }
}
