package org.splitswap.runtime.memory.caching;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.splitswap.runtime.memory.Extent;

/** The six rules with lists and no index, for the real allocator to be compared with. */
final class PlainCache {
    private static final long M = 1 << 20;

    private static final class Part {
        long offset;
        long size;
        long segment;
        int stream;
        boolean small;
        boolean used;

        Part(long offset, long size, long segment, int stream, boolean small) {
            this.offset = offset;
            this.size = size;
            this.segment = segment;
            this.stream = stream;
            this.small = small;
        }
    }

    private final long card;
    private final List<Part> parts = new ArrayList<>();

    PlainCache(long card) {
        this.card = card;
    }

    Optional<Extent> allocate(long bytes, int stream) {
        long size = (bytes + 511) / 512 * 512;
        boolean small = size <= M;
        Part best = null;
        for (Part part : parts) {
            if (!part.used
                    && part.stream == stream
                    && part.small == small
                    && part.size >= size
                    && (best == null || part.size < best.size)) {
                best = part;
            }
        }
        if (best == null) {
            long segment = small ? 2 * M : size < 10 * M ? 20 * M : (size + 2 * M - 1) / (2 * M) * 2 * M;
            if (reserved() + segment > card) {
                emptyCache();
            }
            if (reserved() + segment > card) {
                return Optional.empty();
            }
            long at = 0;
            for (Part part : parts) {
                at = part.offset - at < segment ? part.offset + part.size : at;
            }
            best = new Part(at, segment, at, stream, small);
            parts.add(best);
        }
        long rest = best.size - size;
        if (small ? rest >= 512 : rest > M) {
            parts.add(new Part(best.offset + size, rest, best.segment, stream, small));
            best.size = size;
        }
        best.used = true;
        parts.sort(Comparator.comparingLong(part -> part.offset));
        return Optional.of(new Extent(best.offset, best.size));
    }

    void free(long offset) {
        parts.stream().filter(part -> part.offset == offset).forEach(part -> part.used = false);
        for (int i = parts.size() - 1; i > 0; i--) {
            if (!parts.get(i).used && !parts.get(i - 1).used && parts.get(i).segment == parts.get(i - 1).segment) {
                parts.get(i - 1).size += parts.remove(i).size;
            }
        }
    }

    void emptyCache() {
        Set<Long> busy = parts.stream()
                .filter(part -> part.used)
                .map(part -> part.segment)
                .collect(Collectors.toSet());
        parts.removeIf(part -> !busy.contains(part.segment));
    }

    long reserved() {
        return parts.stream().mapToLong(part -> part.size).sum();
    }

    List<Extent> holes() {
        return parts.stream()
                .filter(part -> !part.used)
                .map(part -> new Extent(part.offset, part.size))
                .toList();
    }
}
