package org.splitswap.runtime.simt.trace;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Entry;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.vm.Debugger;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.lang.vm.Warp;
import org.splitswap.runtime.simt.LaunchObserver;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.Problem;

/** Watches a launch, and records one of its work-groups. */
public final class GroupTracer implements LaunchObserver {
    /** Room for about a million events of a narrow warp, and a quarter as many of a wide one. */
    public static final long USUAL_BYTES = 160 * Sizes.M;

    /** Most kernels' values repeat, and those that do not would only fill the table. */
    private static final int TEXTS_SHARED = 1 << 16;

    final WorkGroup group;
    private final GroupLog log;
    private final IdentityHashMap<Warp, WarpTracer> warps = new IdentityHashMap<>();
    private final Map<MemoryObject, RegionLog> regions = new LinkedHashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private @Nullable WarpTracer running;
    private boolean watching;
    private boolean reached;
    private int warpsCut;

    /**
     * Gets ready to record a group.
     *
     * @param followed the warp that is to be recorded furthest if not all fit
     * @param mostBytes about how much of the heap the events may take before warps are cut short
     */
    public GroupTracer(WorkGroup group, OptionalInt followed, long mostBytes) {
        this.group = group;
        log = new GroupLog(group.warps(), followed, mostBytes);
    }

    @Override
    public void group(int number) {
        flush();
        warps.keySet().forEach(Debugger::detachFrom);
        warps.clear();
        running = null;
        watching = number == group.index();
        reached |= watching;
    }

    @Override
    public void statement(Warp warp, Place place) {
        if (watching) {
            runs(warp);
        }
    }

    @Override
    public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
        // A parameter whose address is taken is stored before the first statement, and in private memory.
        if (watching && warps.containsKey(warp)) {
            runs(warp).access(access, pointers, bytes);
        }
    }

    @Override
    public void barrier(Warp warp, Place place, int fences) {
        if (watching) {
            runs(warp).arrive();
        }
    }

    @Override
    public void barrierOpens(Place place) {
        if (running != null && warpsCut < group.warps()) {
            running.release();
        }
    }

    @Override
    public void problem(Problem problem) {
        if (running != null) {
            running.found(problem);
        }
    }

    public WorkGroup workGroup() {
        return group;
    }

    /** Whether the launch got as far as the group. */
    public boolean reached() {
        return reached;
    }

    /** The state before the first event. Ask when the launch is over. */
    public GroupState start() {
        return GroupState.start(
                group, regions.values().stream().map(RegionLog::atStart).toList());
    }

    /** The events, given what the launch came to. Ask once. */
    public List<Entry> entries(LaunchResult result) {
        flush();
        return log.entries(result);
    }

    RegionLog regionOf(MemoryObject object, Debugger debugger) {
        return regions.computeIfAbsent(object, unused -> new RegionLog(regions.size(), object, debugger));
    }

    /** One object for equal texts. */
    String shared(String text) {
        return texts.size() < TEXTS_SHARED ? texts.computeIfAbsent(text, same -> same) : texts.getOrDefault(text, text);
    }

    void noteCut() {
        warpsCut++;
    }

    boolean isAnyCut() {
        return warpsCut > 0;
    }

    private WarpTracer runs(Warp warp) {
        WarpTracer next = warps.computeIfAbsent(
                warp,
                unused -> new WarpTracer(
                        this, log, warp, warp.firstItem() / group.range().warp()));
        if (!next.equals(running)) {
            flush();
        }
        running = next;
        return next;
    }

    private void flush() {
        if (running != null) {
            running.flush();
        }
    }
}
