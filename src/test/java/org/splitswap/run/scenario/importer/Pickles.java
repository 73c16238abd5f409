package org.splitswap.run.scenario.importer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.razorvine.pickle.Pickler;
import org.splitswap.base.Sizes;

/** Small snapshots, in the shape that PyTorch gives them. */
public final class Pickles {
    public static final long BASE = 0x7f00_0000_0000L;

    private Pickles() {}

    public static Map<String, Object> frame(String file, int line, String function) {
        return new HashMap<>(Map.of("filename", file, "line", line, "name", function));
    }

    /** A stack as it is recorded: C++, then PyTorch's Python, then this line of the user's. */
    public static List<Object> stack(int line) {
        return List.of(
                frame("CUDACachingAllocator.cpp", 0, "malloc"),
                frame("/v/site-packages/torch/nn/modules/linear.py", 125, "forward"),
                frame("/home/u/train.py", line, "step"),
                frame("/home/u/train.py", 99, "<module>"));
    }

    public static Map<String, Object> entry(String action, long offset, long bytes, int line) {
        return new HashMap<>(
                Map.of("action", action, "addr", BASE + offset, "size", bytes, "stream", 0, "frames", stack(line)));
    }

    public static Map<String, Object> oom(long bytes, long cardFree, int line) {
        return Map.of("action", "oom", "device_free", cardFree, "size", bytes, "stream", 0, "frames", stack(line));
    }

    public static Map<String, Object> used(long size, int line) {
        return Map.of("size", size, "requested_size", size, "state", "active_allocated", "frames", stack(line));
    }

    public static Map<String, Object> hole(long size) {
        return Map.of("size", size, "state", "inactive");
    }

    public static Map<String, Object> segment(long offset, List<Map<String, Object>> blocks) {
        long size = blocks.stream().mapToLong(block -> (Long) block.get("size")).sum();
        return new HashMap<>(Map.of(
                "device",
                0,
                "address",
                BASE + offset,
                "total_size",
                size,
                "stream",
                0,
                "segment_type",
                size == 2 * Sizes.M ? "small" : "large",
                "blocks",
                blocks));
    }

    public static Map<String, Object> snapshot(List<Map<String, Object>> segments, List<Map<String, Object>> history) {
        return new HashMap<>(Map.of("segments", segments, "device_traces", List.of(history)));
    }

    public static Path write(Path file, Object value) throws IOException {
        return Files.write(file, new Pickler(true, false).dumps(value));
    }
}
