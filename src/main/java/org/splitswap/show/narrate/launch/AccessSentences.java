package org.splitswap.show.narrate.launch;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.Footprint;
import org.splitswap.runtime.simt.trace.Coverage;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** What one access does, and what it costs in sectors or in banks. */
final class AccessSentences {
    private final WarpEvent.Access access;
    private final Region region;
    private final Coverage coverage;
    private final List<Touch> inside;
    private final long lanes;

    AccessSentences(WarpEvent.Access access, GroupState state) {
        this.access = access;
        region = state.regions().get(access.region());
        coverage = access.coverage();
        inside = access.touches().stream().filter(Touch::inside).toList();
        lanes = inside.stream().mapToLong(touch -> 1L << touch.lane()).sum();
    }

    String text() {
        return (what() + " " + cost()).strip();
    }

    /** How many times the least it costs, so that a step can tell of its worst access. */
    double excess() {
        if (inside.isEmpty() || region.space() == Space.CONSTANT) {
            return 0;
        }
        return region.space() == Space.LOCAL
                ? (double) coverage.bankWays() / coverage.fewestWays()
                : (double) coverage.sectors().size() / coverage.fewestSectors();
    }

    String what() {
        long outside = access.lanes() & ~lanes;
        List<String> strays = access.touches().stream()
                .filter(touch -> !touch.inside())
                .map(this::nameOf)
                .distinct()
                .toList();
        String past = outside == 0
                ? ""
                : " %s for %s, outside %s."
                        .formatted(
                                Phrases.capitalised(LaneWords.doing(outside, "reaches", "reach")),
                                LaneWords.values(strays),
                                region.name());
        return ((inside.isEmpty() ? "" : Phrases.capitalised(done()) + ".") + past).strip();
    }

    private String done() {
        List<String> names = inside.stream().map(this::nameOf).toList();
        List<String> values = inside.stream().map(Touch::value).toList();
        boolean oneCell = Set.copyOf(names).size() == 1;
        String cells = oneCell ? names.get(0) : cells(names);
        String shown = Set.copyOf(values).size() == 1 ? values.get(0) : LaneWords.values(values);
        return switch (access.kind()) {
            case READ ->
                values.stream().allMatch(LaneVariable.UNSET::equals)
                        ? "%s %s, which %s no value yet"
                                .formatted(LaneWords.doing(lanes, "reads", "read"), cells, oneCell ? "has" : "have")
                        : "%s %s and %s %s%s"
                                .formatted(
                                        LaneWords.doing(lanes, "reads", "read"),
                                        cells,
                                        LaneWords.agreeing(lanes, "gets", "get"),
                                        shown,
                                        shown.contains(LaneVariable.UNSET)
                                                ? ", where %s has no value yet".formatted(LaneVariable.UNSET)
                                                : "");
            case WRITE ->
                "%s %s to %s%s"
                        .formatted(
                                LaneWords.doing(lanes, "writes", "write"),
                                shown,
                                cells,
                                oneCell && Set.copyOf(values).size() > 1 ? ", and only the last stays" : "");
            case ATOMIC -> atomic();
        };
    }

    /** Dots may stand only for what the reader can fill in, so cells in no order are given by their indexes. */
    private String cells(List<String> names) {
        String listed = LaneWords.values(names);
        Set<Integer> strides = strides();
        if (names.size() > 2 && strides.equals(Set.of(region.cellBytes()))) {
            return names.get(0) + " through " + names.get(names.size() - 1);
        }
        if (listed.equals(String.join(", ", names))) {
            return listed;
        }
        if (strides.size() == 1) {
            return "%s, %s, … %s".formatted(names.get(0), names.get(1), names.get(names.size() - 1));
        }
        List<String> indexes = inside.stream()
                .map(touch -> Integer.toString(region.indexAt(touch.offset())))
                .toList();
        String all = String.join(", ", indexes);
        return region.lengths().size() == 1
                        && access.part().isEmpty()
                        && LaneWords.values(indexes).equals(all)
                ? "%s at the indexes %s".formatted(region.name(), all)
                : "%s in %s"
                        .formatted(region.name(), Counts.of(Set.copyOf(names).size(), "place"));
    }

    /** The steps in bytes from each lane's address to the next lane's. */
    private Set<Integer> strides() {
        return IntStream.range(1, inside.size())
                .mapToObj(i -> inside.get(i).offset() - inside.get(i - 1).offset())
                .collect(Collectors.toSet());
    }

    /** Of the cells that several lanes update, the busiest shows best that none is lost. */
    private String atomic() {
        List<Touch> busiest = access.coverage().busiestCell();
        Touch first = busiest.get(0);
        String change = "%s goes from %s to %s"
                .formatted(
                        nameOf(first),
                        first.before(),
                        busiest.get(busiest.size() - 1).value());
        String start = "%s %s atomically".formatted(LaneWords.doing(lanes, "updates", "update"), region.name());
        return busiest.size() == 1
                ? start + (inside.size() == 1 ? ": " : ", each its own cell: ") + change
                : "%s: %s take turns, so %s and no update is lost"
                        .formatted(
                                start,
                                LaneWords.some(busiest.stream()
                                        .mapToLong(touch -> 1L << touch.lane())
                                        .sum()),
                                change);
    }

    /** Nothing where there is nothing to learn: one lane, a lane out of bounds, constant memory, or atomics, which take turns anyway. */
    String cost() {
        if (inside.size() < 2
                || lanes != access.lanes()
                || access.kind() == Observer.Access.ATOMIC
                || region.space() == Space.CONSTANT) {
            return "";
        }
        return region.space() == Space.LOCAL ? banks() : sectors();
    }

    private String sectors() {
        int sectors = coverage.sectors().size();
        int bytes = coverage.distinctBytes();
        String touched = "%s of %s bytes".formatted(Counts.of(sectors, "sector"), Footprint.SECTOR_BYTES);
        if (sectors == coverage.fewestSectors()) {
            return bytes == access.bytes()
                    ? "They share one address, so it takes %s.".formatted(touched)
                    : "That is coalesced: %s, the fewest possible.".formatted(touched);
        }
        Set<Integer> gaps = strides();
        IntSummaryStatistics offsets = inside.stream().mapToInt(Touch::offset).summaryStatistics();
        String cause = offsets.getMax() + access.bytes() - offsets.getMin() == bytes
                ? "The bytes lie side by side but do not start on a sector"
                : gaps.size() == 1
                        ? "The addresses are %s bytes apart, so it is not coalesced"
                                .formatted(
                                        Counts.format(Math.abs(gaps.iterator().next())))
                        : "The addresses are scattered, so it is not coalesced";
        return "%s: %s, where %s would do.".formatted(cause, touched, coverage.fewestSectors());
    }

    private String banks() {
        int ways = coverage.bankWays();
        if (ways == 1) {
            return coverage.distinctBytes() == access.bytes()
                    ? "They share one address, so there is no bank conflict."
                    : "No two of these words lie in one bank, so there is no bank conflict.";
        }
        if (ways == coverage.fewestWays()) {
            return "That is more words than the %s banks serve at once, so it takes %s turns, the fewest possible."
                    .formatted(Footprint.BANKS, ways);
        }
        int bank = coverage.banks().entrySet().stream()
                .filter(entry -> entry.getValue().size() == ways)
                .findFirst()
                .orElseThrow()
                .getKey();
        return "Bank conflict: %s want %s different words of bank %s, which serves one at a time, so it takes %s turns."
                .formatted(LaneWords.some(coverage.lanesIn(bank)), ways, bank, ways);
    }

    private String nameOf(Touch touch) {
        return nameOf(region, touch.offset()) + access.part();
    }

    /** An index that has overflowed is no longer the one that was written. */
    static String nameOf(Region region, int offset) {
        return offset == Integer.MAX_VALUE || offset == Integer.MIN_VALUE
                ? region.name() + "[…]"
                : region.nameOf(region.indexAt(offset));
    }
}
