package org.splitswap.course.exercise.goal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.LaunchObserver;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** Traces a wrong number in a kernel's buffer back to the work-item that wrote it last or, if none did, to the one that should have. */
final class WrongCell {
    /** Enough to show a work-item's own input, and short enough for one line. */
    private static final int READS_TOLD = 3;

    private final Attempt attempt;
    private final KernelLaunch.Range range;
    private final int position;
    private final int offset;
    private final String name;

    /** The buffer is the argument at a position, and the index counts its {@link Cells#numbers}. */
    WrongCell(Attempt attempt, int position, CellType type, int index) {
        this.attempt = attempt;
        this.position = position;
        range = attempt.launch().range();
        int cell = index / type.parts().size();
        CellType.Part part = type.parts().get(index % type.parts().size());
        offset = cell * type.bytes() + part.offset();
        name = bufferOf(attempt.launch()) + "[" + cell + "]" + part.path();
    }

    Shortfall shortfall(Number seen, Number right, long wrongCells) {
        String others = wrongCells == 1 ? "" : ", the first of " + Counts.format(wrongCells) + " wrong cells";
        OptionalInt writer = lastWriter(attempt.launch());
        if (writer.isPresent()) {
            int item = writer.getAsInt();
            boolean input = attempt.kernel().parameters().get(position).readOnly();
            return shown(
                    "work-item %s leaves %s in %s%s".formatted(range.nameOf(item), seen, name, others),
                    right + (input ? ", since an input must stay as it is" : ""),
                    item,
                    this::writes);
        }
        OptionalInt due = lastWriter(attempt.solution());
        String never = "%s is never written, and stays %s%s".formatted(name, seen, others);
        if (due.isEmpty()) {
            return Shortfall.at(
                            never,
                            right.toString(),
                            attempt.run(),
                            attempt.run().trace().last())
                    .onLines(List.of());
        }
        return shown(
                        never,
                        "%s, which the solution writes in work-item %s".formatted(right, range.nameOf(due.getAsInt())),
                        due.getAsInt(),
                        (event, lane) -> event instanceof WarpEvent.Statement statement
                                && LaneSets.contains(statement.active(), lane))
                .onLines(List.of());
    }

    /** At the last event of a work-item's warp that passes a test, which is also told the work-item's lane. */
    private Shortfall shown(String seen, String wanted, int item, BiPredicate<WarpEvent, Integer> test) {
        Run run = attempt.followingItem(item);
        List<Region> regions = run.end().group().orElseThrow().regions();
        int warp = range.nthOf(item) / range.warp();
        int lane = range.nthOf(item) % range.warp();
        int last = run.trace().last();
        Set<String> reads = new LinkedHashSet<>();
        for (int index = 0; index < run.trace().size(); index++) {
            if (run.trace().get(index).event() instanceof WarpEvent event && event.warp() == warp) {
                last = test.test(event, lane) ? index : last;
                if (event instanceof WarpEvent.Access access && access.kind() == Observer.Access.READ) {
                    Region region = regions.get(access.region());
                    touchOf(access, lane)
                            .filter(touch -> touch.inside() && region.space() != Space.LOCAL)
                            .ifPresent(touch -> reads.add(region.nameOf(region.indexAt(touch.offset())) + access.part()
                                    + " = " + touch.value()));
                }
            }
        }
        Shortfall shortfall = Shortfall.at(seen, wanted, run, last).ofItem(item);
        return reads.isEmpty()
                ? shortfall
                : shortfall.because("Work-item %s reads %s%s."
                        .formatted(
                                range.nameOf(item),
                                reads.stream().limit(READS_TOLD).collect(Collectors.joining("; ")),
                                reads.size() > READS_TOLD ? "; and more" : ""));
    }

    private boolean writes(WarpEvent event, int lane) {
        // The regions begin with the pointers among the arguments.
        long region = attempt.launch().arguments().stream()
                .limit(position)
                .filter(argument -> !(argument instanceof LaunchArgument.Value))
                .count();
        return event instanceof WarpEvent.Access access
                && access.kind() != Observer.Access.READ
                && access.region() == region
                && touchOf(access, lane)
                        .filter(touch -> covers(touch.offset(), access.bytes()))
                        .isPresent();
    }

    private static Optional<Touch> touchOf(WarpEvent.Access access, int lane) {
        return access.touches().stream().filter(touch -> touch.lane() == lane).findFirst();
    }

    private boolean covers(int start, int bytes) {
        return start <= offset && offset - start < bytes;
    }

    private String bufferOf(Launch launch) {
        return launch.arguments().get(position).name();
    }

    private OptionalInt lastWriter(Launch launch) {
        Writers writers = new Writers(bufferOf(launch));
        attempt.watch(launch, writers);
        return writers.last;
    }

    /** Notes who writes the cell. */
    private final class Writers implements LaunchObserver {
        private final String buffer;
        private int group;
        private OptionalInt last = OptionalInt.empty();

        Writers(String buffer) {
            this.buffer = buffer;
        }

        @Override
        public void group(int number) {
            group = number;
        }

        @Override
        public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
            for (long lanes = access == Access.READ ? 0 : warp.activeLanes(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                MemoryObject object = warp.memory().holding(pointers[lane], bytes);
                if (object != null
                        && object.space() == Space.GLOBAL
                        && object.name().equals(buffer)
                        && covers(Pointers.offset(pointers[lane]), bytes)) {
                    last = OptionalInt.of(range.item(group, warp.firstItem() + lane));
                }
            }
        }
    }
}
