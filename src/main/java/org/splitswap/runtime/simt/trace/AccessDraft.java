package org.splitswap.runtime.simt.trace;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.splitswap.runtime.lang.vm.Observer;

/** The part of one access that falls in one region. A write's values come lane by lane, after it is announced. */
final class AccessDraft {
    private final int warp;
    private final Observer.Access kind;
    private final RegionLog region;
    private final int bytes;
    private final IntFunction<String> valueAt;
    private final SortedMap<Integer, Touch> byLane = new TreeMap<>();

    /** By offset, what the last lane left there. */
    private final Map<Integer, String> left = new HashMap<>();

    AccessDraft(int warp, Observer.Access kind, RegionLog region, int bytes, IntFunction<String> valueAt) {
        this.warp = warp;
        this.kind = kind;
        this.region = region;
        this.bytes = bytes;
        this.valueAt = valueAt;
    }

    /** Before the access. */
    void add(int lane, int offset) {
        boolean inside = region.holds(offset, bytes);
        if (inside) {
            region.cellsAt(offset, bytes).forEach(region::note);
        }
        String value = inside ? valueAt.apply(offset) : "";
        byLane.put(lane, new Touch(lane, offset, inside, value, value));
    }

    void wrote(int lane) {
        Touch touch = byLane.get(lane);
        if (touch != null && touch.inside()) {
            String value = valueAt.apply(touch.offset());
            String before = left.put(touch.offset(), value);
            byLane.put(lane, new Touch(lane, touch.offset(), true, before == null ? touch.before() : before, value));
        }
    }

    /** With {@code othersUnseen}, a read also brings its cells up to date. */
    WarpEvent.Access event(WorkGroup group, boolean othersUnseen) {
        boolean reads = kind == Observer.Access.READ;
        Map<Integer, Integer> writers = new TreeMap<>();
        for (Touch touch : byLane.values()) {
            if (touch.inside() && (othersUnseen || !reads)) {
                region.cellsAt(touch.offset(), bytes)
                        .filter(cell -> !reads || region.isStale(cell))
                        .forEach(cell -> writers.put(cell, reads ? Cell.NOBODY : group.localId(warp, touch.lane())));
            }
        }
        List<Touch> touches = List.copyOf(byLane.values());
        String part = region.partAt(touches.get(0).offset(), bytes);
        boolean samePart = touches.stream()
                .allMatch(touch -> region.partAt(touch.offset(), bytes).equals(part));
        return new WarpEvent.Access(
                warp,
                kind,
                region.index,
                samePart ? part : "",
                bytes,
                touches,
                writers.entrySet().stream()
                        .map(cell -> region.tell(cell.getKey(), cell.getValue()))
                        .toList());
    }
}
