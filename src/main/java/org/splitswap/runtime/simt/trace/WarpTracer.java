package org.splitswap.runtime.simt.trace;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Debugger;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;
import org.splitswap.runtime.simt.Problem;

/** Turns what one warp does into events. */
final class WarpTracer implements Debugger.Listener {
    private final GroupTracer tracer;
    private final GroupLog log;
    private final Warp warp;
    private final Debugger debugger;
    private final int index;
    private final LostUpdates updates = new LostUpdates();

    /** The write that is under way, by region. */
    private final Map<RegionLog, AccessDraft> drafts = new LinkedHashMap<>();

    /** A problem is told once its statement's values are. */
    private final List<Problem> problems = new ArrayList<>();

    private List<LaneVariable> variables = List.of();
    private List<Waiting> waiting = List.of();
    private int line;
    private boolean cut;

    WarpTracer(GroupTracer tracer, GroupLog log, Warp warp, int index) {
        this.tracer = tracer;
        this.log = log;
        this.warp = warp;
        this.index = index;
        debugger = new Debugger(warp, this);
    }

    @Override
    public void statementEnds() {
        closeAccess();
        List<LaneVariable> changed = new ArrayList<>();
        for (LaneVariable variable : cut ? List.<LaneVariable>of() : debugger.variables()) {
            if (!isKnown(variable)) {
                changed.add(variable);
            }
        }
        if (!changed.isEmpty()) {
            variables = WarpState.assigned(variables, changed);
            add(new WarpEvent.Assign(index, List.copyOf(changed)));
        }
        tellProblems();
    }

    @Override
    public void statementStarts(int newLine, StatementKind kind, boolean afterCall) {
        if (line == 0) {
            debugger.buffers().forEach(buffer -> tracer.regionOf(buffer, debugger));
        } else if (log.isFullFor(index)) {
            add(new WarpEvent.Cut(index));
            cut = true;
            Debugger.detachFrom(warp);
            tracer.noteCut();
            return;
        }
        line = newLine;
        List<LaneVariable> now = debugger.variables();
        int kept = 0;
        while (kept < Math.min(now.size(), variables.size()) && isSame(now.get(kept), variables.get(kept))) {
            kept++;
        }
        variables = now;
        List<Waiting> parked = new ArrayList<>(WarpState.notStarted(
                        tracer.group.lanesOf(index), tracer.group.range().warp())
                .waiting());
        parked.addAll(debugger.waiting());
        waiting = parked.equals(waiting) ? waiting : List.copyOf(parked);
        add(new WarpEvent.Statement(
                index,
                line,
                kind,
                debugger.function(),
                afterCall,
                warp.activeLanes(),
                waiting,
                kept,
                List.copyOf(now.subList(kept, now.size()))));
    }

    @Override
    public void branch(long taken, long notTaken) {
        statementEnds();
        add(new WarpEvent.Branch(index, taken, notTaken));
    }

    @Override
    public void wrote(int lane) {
        drafts.values().forEach(draft -> draft.wrote(lane));
    }

    @Override
    public void finished() {
        add(new WarpEvent.Finish(index));
    }

    void access(Observer.Access kind, long[] pointers, int bytes) {
        closeAccess();
        for (long lanes = cut ? 0 : warp.activeLanes(); lanes != 0; lanes &= lanes - 1) {
            int lane = Long.numberOfTrailingZeros(lanes);
            MemoryObject object = warp.memory().objectOf(pointers[lane]);
            if (object.space() != Space.PRIVATE) {
                drafts.computeIfAbsent(
                                tracer.regionOf(object, debugger),
                                region -> new AccessDraft(
                                        index,
                                        kind,
                                        region,
                                        bytes,
                                        offset -> tracer.shared(debugger.valueAt(object, offset, bytes))))
                        .add(lane, Pointers.offset(pointers[lane]));
            }
        }
        if (kind == Observer.Access.READ) {
            closeAccess();
        }
    }

    void arrive() {
        statementEnds();
        updates.forget();
        add(new WarpEvent.Arrive(index));
    }

    void release() {
        log.add(new WarpEvent.Release(index), line);
    }

    void found(Problem problem) {
        problems.add(problem);
    }

    /** Tells what is still held back, when the warp pauses or is stopped. */
    void flush() {
        closeAccess();
        tellProblems();
    }

    private void tellProblems() {
        problems.forEach(problem -> log.add(new WarpEvent.Found(index, problem), problem.line()));
        problems.clear();
    }

    private void closeAccess() {
        for (AccessDraft draft : drafts.values()) {
            WarpEvent.Access access = draft.event(tracer.group, tracer.isAnyCut());
            add(access);
            updates.after(access).ifPresent(this::add);
        }
        drafts.clear();
    }

    private void add(WarpEvent event) {
        if (!cut) {
            log.add(event, line);
        }
    }

    private boolean isKnown(LaneVariable variable) {
        for (LaneVariable known : variables) {
            if (isSame(known, variable)) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("ReferenceEquality") // the debugger hands out the same object until a variable changes
    private static boolean isSame(LaneVariable one, LaneVariable other) {
        return one == other;
    }
}
