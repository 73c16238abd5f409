package org.splitswap.runtime.lang.vm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/**
 * Follows one warp from statement to statement, and says which of its lanes wait and what their variables hold. An
 * {@link Observer} is told of every warp of a launch; this costs far more, so it is attached only to those that are shown.
 */
public final class Debugger {
    /** Is told how the warp goes on. */
    public interface Listener {
        /** The statement before has done all that it will for now. {@link #variables} still gives its scope. */
        void statementEnds();

        /** With {@code afterCall}, the lanes are back from a function and carry on with the statement that called it. */
        void statementStarts(int line, StatementKind kind, boolean afterCall);

        /** The condition of an {@code if} or a loop has been tested. */
        void branch(long taken, long notTaken);

        /** One lane has had its turn at a write. */
        void wrote(int lane);

        void finished();
    }

    /** One call that is under way. */
    private static final class Scope {
        final Frame frame;
        Routine.Statement statement;
        Routine.@Nullable Visible visible;
        long lanes;

        /** Whether a {@code for} has run its third part, so that its test belongs to the same step. */
        boolean advanced;

        Map<Var, Seen> seen = Map.of();

        Scope(Frame frame, Routine.Statement statement) {
            this.frame = frame;
            this.statement = statement;
        }
    }

    private final Warp warp;
    final Listener listener;
    private final ValueText text;
    private final Deque<Scope> scopes = new ArrayDeque<>();

    /** For each lane, the line of the last {@code return} that it met. */
    private final int[] returnedAt;

    /** Attaches itself to a warp that is at its first statement. */
    public Debugger(Warp warp, Listener listener) {
        this.warp = warp;
        this.listener = listener;
        text = new ValueText(warp.memory, (type, handle) -> type);
        returnedAt = new int[warp.width];
        warp.debugger = this;
    }

    public static void detachFrom(Warp warp) {
        warp.debugger = null;
    }

    void reach(Routine.Statement statement) {
        Scope scope = scopes.peek();
        if (scope != null && scope.frame == warp.frame && scope.advanced) {
            scope.advanced = false;
            return;
        }
        if (scope != null) {
            end(scope, scope.frame == warp.frame);
        }
        if (scope == null || scope.frame != warp.frame) {
            scopes.push(new Scope(warp.frame, statement));
        }
        start(statement, false);
    }

    void advance(Routine.Statement loop) {
        reach(loop);
        scopes.element().advanced = true;
    }

    void returned() {
        if (scopes.element().frame == warp.frame) {
            return; // from a function without statements
        }
        end(scopes.element(), true);
        scopes.pop();
        if (scopes.isEmpty()) {
            listener.finished();
        } else {
            start(scopes.element().statement, true);
        }
    }

    private void end(Scope scope, boolean complete) {
        scope.visible = complete ? scope.statement.after() : scope.visible;
        listener.statementEnds();
    }

    private void start(Routine.Statement statement, boolean afterCall) {
        Scope scope = scopes.element();
        scope.statement = statement;
        scope.visible = statement.before();
        scope.lanes = warp.mask;
        if (statement.kind() == StatementKind.RETURN) {
            LaneSets.stream(warp.mask)
                    .forEach(lane -> returnedAt[lane] = statement.place().line());
        }
        listener.statementStarts(statement.place().line(), statement.kind(), afterCall);
    }

    public String function() {
        return warp.executable.nameOf(scopes.element().frame.routine);
    }

    /** The lanes that are parked, the outermost reason first. */
    public List<Waiting> waiting() {
        List<Waiting> waiting = new ArrayList<>();
        List<Frame> frames = warp.frames();
        for (Frame frame : frames) {
            for (Routine.Parking parking : frame.routine.parkings) {
                long lanes = frame.slots[parking.slot()];
                Instruction.Label otherwise = parking.otherwise();
                if (lanes != 0 && parking.reason() == Waiting.Reason.RETURNED) {
                    addReturned(waiting, frame == frames.get(0) ? Waiting.Reason.FINISHED : parking.reason(), lanes);
                } else if (lanes != 0) {
                    boolean inElse = otherwise != null
                            && (frame == warp.frame ? warp.next : frame.resumeAt) > otherwise.position;
                    waiting.add(
                            new Waiting(inElse ? Waiting.Reason.BRANCH_DONE : parking.reason(), parking.line(), lanes));
                }
            }
        }
        return waiting;
    }

    private void addReturned(List<Waiting> waiting, Waiting.Reason reason, long lanes) {
        Map<Integer, Long> byLine = new TreeMap<>();
        LaneSets.stream(lanes).forEach(lane -> byLine.merge(returnedAt[lane], 1L << lane, Long::sum));
        byLine.forEach((line, some) -> waiting.add(new Waiting(reason, line, some)));
    }

    /**
     * The private variables of the current function, the outermost first, without those that an inner one hides and
     * pointers that only stand for the buffer of their name. One that has not changed is the same object.
     */
    public List<LaneVariable> variables() {
        Scope scope = scopes.element();
        Map<Var, Seen> now = new HashMap<>();
        Set<String> names = new HashSet<>();
        Deque<LaneVariable> variables = new ArrayDeque<>();
        for (Routine.Visible visible = scope.visible; visible != null; visible = visible.earlier()) {
            Var variable = visible.home().variable;
            boolean hidden = !names.add(variable.name());
            if (!variable.shared()) {
                Seen seen =
                        Seen.of(visible.home(), scope.frame, scope.lanes, scope.seen.get(variable), warp.memory, text);
                now.put(variable, seen);
                if (!hidden && !seen.isOnlyItsBuffer()) {
                    variables.push(seen.shown());
                }
            }
        }
        scope.seen = now;
        return List.copyOf(variables);
    }

    /** What the kernel's pointer parameters point to, in order. Ask at the first statement. */
    public List<MemoryObject> buffers() {
        Deque<MemoryObject> buffers = new ArrayDeque<>();
        Scope scope = scopes.element();
        for (Routine.Visible visible = scope.visible; visible != null; visible = visible.earlier()) {
            Routine.Home home = visible.home();
            if (home.variable.type() instanceof Type.Pointer && !home.variable.inMemory()) {
                buffers.push(warp.memory.objectOf(scope.frame.registers[home.registers[0]][0]));
            }
        }
        return List.copyOf(buffers);
    }

    /** What some bytes of an object that is not private hold now. */
    public String valueAt(MemoryObject object, int offset, int bytes) {
        return text.of(object, offset, bytes);
    }
}
