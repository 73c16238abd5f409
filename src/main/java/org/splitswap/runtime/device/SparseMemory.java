package org.splitswap.runtime.device;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** Memory that stores only the runs of bytes that have been looked at, so that a pool of 1T costs nothing. */
public final class SparseMemory {
    /** Disjoint runs by their first address. */
    private final NavigableMap<Long, byte[]> runs = new TreeMap<>();

    /** The bytes of a range, in one piece. Any view that overlaps it and was taken before may go stale. */
    public ByteBuffer view(long offset, int length) {
        NavigableMap<Long, byte[]> touched = overlapping(offset, length);
        long start = offset;
        long end = offset + length;
        if (!touched.isEmpty()) {
            start = Math.min(start, touched.firstKey());
            end = Math.max(end, touched.lastKey() + touched.lastEntry().getValue().length);
        }
        byte[] run = runs.get(start);
        if (run == null || run.length < end - start) {
            run = new byte[Math.toIntExact(end - start)];
            for (Map.Entry<Long, byte[]> old : touched.entrySet()) {
                System.arraycopy(old.getValue(), 0, run, (int) (old.getKey() - start), old.getValue().length);
            }
            touched.clear();
            runs.put(start, run);
        }
        return ByteBuffer.wrap(run).slice((int) (offset - start), length).order(ByteOrder.nativeOrder());
    }

    /** Copies of the stored parts of a range, by their first address. */
    public SortedMap<Long, byte[]> stored(long offset, long length) {
        SortedMap<Long, byte[]> parts = new TreeMap<>();
        overlapping(offset, length)
                .forEach((start, run) -> parts.put(
                        Math.max(offset, start), Arrays.copyOfRange(run, (int) Math.max(0, offset - start), (int)
                                Math.min(run.length, offset + length - start))));
        return parts;
    }

    public void clear(long offset, long length) {
        overlapping(offset, length)
                .forEach((start, run) -> Arrays.fill(
                        run,
                        (int) Math.max(0, offset - start),
                        (int) Math.min(run.length, offset + length - start),
                        (byte) 0));
    }

    private NavigableMap<Long, byte[]> overlapping(long offset, long length) {
        Map.Entry<Long, byte[]> below = runs.floorEntry(offset);
        boolean reaches = below != null && below.getKey() + below.getValue().length > offset;
        return runs.subMap(reaches ? requireNonNull(below).getKey() : offset, true, offset + length, false);
    }
}
