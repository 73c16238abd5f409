package org.splitswap.runtime.simt.trace;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.runtime.memory.LongMap;
import org.splitswap.runtime.simt.Problem;

/**
 * The traced work-group at a cursor: enough to draw it. States share all that an event leaves unchanged.
 *
 * @param current the warp that stepped last
 * @param regions the kernel's pointer parameters in order, and then the other shared variables that the group touches
 * @param problems those that have shown so far
 */
public record GroupState(
        WorkGroup group, int current, LongMap<WarpState> byWarp, List<Region> regions, List<Problem> problems) {
    /** Before the first statement. */
    public static GroupState start(WorkGroup group, List<Region> regions) {
        LongMap<WarpState> warps = LongMap.empty();
        for (int warp = 0; warp < group.warps(); warp++) {
            warps = warps.with(
                    warp,
                    WarpState.notStarted(group.lanesOf(warp), group.range().warp()));
        }
        return new GroupState(group, 0, warps, List.copyOf(regions), List.of());
    }

    public List<WarpState> warps() {
        return byWarp.values();
    }

    public WarpState warp(int index) {
        return byWarp.get(index).orElseThrow();
    }

    public WarpState currentWarp() {
        return warp(current);
    }

    public GroupState apply(WarpEvent event) {
        LongMap<WarpState> warps = byWarp.with(event.warp(), warp(event.warp()).apply(event));
        for (int warp = 0; event instanceof WarpEvent.Release && warp < warps.size(); warp++) {
            warps = warps.with(warp, warps.get(warp).orElseThrow().released());
        }
        return new GroupState(
                group,
                event.opensStep() ? event.warp() : current,
                warps,
                event instanceof WarpEvent.Access access ? after(access) : regions,
                event instanceof WarpEvent.Found found ? WarpState.plus(problems, found.problem()) : problems);
    }

    private List<Region> after(WarpEvent.Access access) {
        if (access.written().isEmpty()) {
            return regions;
        }
        List<Region> changed = new ArrayList<>(regions);
        changed.set(access.region(), regions.get(access.region()).with(access.written()));
        return List.copyOf(changed);
    }
}
