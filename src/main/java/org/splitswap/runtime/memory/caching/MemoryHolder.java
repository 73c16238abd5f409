package org.splitswap.runtime.memory.caching;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.memory.Block;

/**
 * The blocks in use that one line of Python asked for.
 *
 * @param line absent for all the blocks whose line is not known
 */
public record MemoryHolder(Optional<PythonLine> line, long bytes, int blocks) {
    /** Those that hold the most come first. It walks all blocks. */
    public static List<MemoryHolder> of(CachingState cache) {
        Map<Optional<PythonLine>, MemoryHolder> byLine = new LinkedHashMap<>();
        for (Block block : cache.blocks()) {
            Optional<PythonLine> line = cache.originOf(block.name());
            byLine.merge(
                    line,
                    new MemoryHolder(line, block.size(), 1),
                    (sum, one) -> new MemoryHolder(line, sum.bytes + one.bytes, sum.blocks + 1));
        }
        return byLine.values().stream()
                .sorted(Comparator.comparingLong(MemoryHolder::bytes).reversed())
                .toList();
    }
}
