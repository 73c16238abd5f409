package org.splitswap.runtime.simt.trace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.runtime.simt.Footprint;

/** The sectors and banks that one access touches. Lanes that are out of bounds touch none. */
public record Coverage(List<Touch> touches, int bytes) {

    /** For global memory: the numbers of its sectors, counted from the start of the buffer, in rising order. */
    public List<Integer> sectors() {
        return units(Footprint.SECTOR_BYTES).boxed().toList();
    }

    /** The bytes that the lanes ask for, each counted once. */
    public int distinctBytes() {
        return (int) units(1).count();
    }

    /** The sectors that would do if those bytes lay side by side. */
    public int fewestSectors() {
        return (distinctBytes() + Footprint.SECTOR_BYTES - 1) / Footprint.SECTOR_BYTES;
    }

    /** For local memory: by bank, the numbers of the distinct words that it has to serve. */
    public SortedMap<Integer, List<Integer>> banks() {
        return units(Footprint.WORD_BYTES)
                .boxed()
                .collect(Collectors.groupingBy(word -> word % Footprint.BANKS, TreeMap::new, Collectors.toList()));
    }

    /** The most words in one bank: 1 where there is no conflict. */
    public int bankWays() {
        return banks().values().stream().mapToInt(List::size).max().orElse(0);
    }

    /** The ways that as many words would have if they were spread evenly over the banks. */
    public int fewestWays() {
        return (int) (units(Footprint.WORD_BYTES).count() + Footprint.BANKS - 1) / Footprint.BANKS;
    }

    /** The lanes that touch a bank. */
    public long lanesIn(int bank) {
        return touches.stream()
                .filter(touch -> unitsOf(touch, Footprint.WORD_BYTES).anyMatch(word -> word % Footprint.BANKS == bank))
                .mapToLong(touch -> 1L << touch.lane())
                .sum();
    }

    private IntStream units(int unitBytes) {
        return touches.stream()
                .flatMapToInt(touch -> unitsOf(touch, unitBytes))
                .distinct()
                .sorted();
    }

    private IntStream unitsOf(Touch touch, int unitBytes) {
        return touch.inside()
                ? IntStream.rangeClosed(touch.offset() / unitBytes, (touch.offset() + bytes - 1) / unitBytes)
                : IntStream.empty();
    }

    /** The touches of the first cell that the most lanes touch; none if all are out of bounds. */
    public List<Touch> busiestCell() {
        return touches.stream()
                .filter(Touch::inside)
                .collect(Collectors.groupingBy(Touch::offset, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .reduce((some, more) -> more.size() > some.size() ? more : some)
                .orElse(List.of());
    }
}
