package org.splitswap.run.scenario.importer;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Phrases;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.PythonLine;

/** Reads the pickle that {@code torch.cuda.memory._dump_snapshot} writes, and picks the device to show. */
final class SnapshotFile {
    /** Reading takes up to ten times a file's size in heap. */
    static final long MOST_BYTES = 512 * Sizes.M;

    private static final Map<String, DeviceHistory.Action> ACTIONS = Stream.of(DeviceHistory.Action.values())
            .collect(Collectors.toMap(action -> action.name().toLowerCase(Locale.ROOT), action -> action));

    /** Memory returns at {@code free_completed}, and taking a snapshot changes nothing. */
    private static final Set<String> IDLE_ACTIONS = Set.of("free_requested", "snapshot");

    private final PythonStacks stacks = new PythonStacks();
    private final List<String> notes = new ArrayList<>();

    /** A stream is recorded as a pointer. They are numbered as they appear, after the default one. */
    private final Map<Long, Integer> streams = new HashMap<>(Map.of(0L, 0));

    private SnapshotFile() {}

    static AllocationTrace read(Path file, Progress progress) throws IOException {
        SnapshotFile reader = new SnapshotFile();
        try (BufferedInputStream in = new BufferedInputStream(Inputs.open(file, MOST_BYTES, progress), 1 << 16)) {
            requirePickle(in, file);
            try {
                DeviceHistory history = reader.device(DataUnpickler.read(in, reader.stacks::shrink));
                return SnapshotReplay.of(
                        history,
                        reader.notes.stream().map(note -> file + ": " + note).toList(),
                        progress);
            } catch (BadInputException e) {
                throw e.placedAt(file.toString(), 0);
            }
        }
    }

    private static void requirePickle(BufferedInputStream in, Path file) throws IOException {
        in.mark(2);
        String start = new String(in.readNBytes(2), StandardCharsets.ISO_8859_1);
        in.reset();
        if (start.equals("PK")) {
            throw BadInputException.at(
                    file.toString(),
                    0,
                    "this is a ZIP archive, such as torch.save writes, and not a memory snapshot; write one with torch.cuda.memory._dump_snapshot");
        }
        if (!start.matches("(?s)[\\x80(}\\]c].?")) {
            throw DataFiles.explained(
                    file,
                    BadInputException.at(
                            file.toString(), 0, start.isEmpty() ? "it is empty" : "this is not a Python pickle"));
        }
    }

    /** The device that ran out of memory, or else the busiest. */
    private DeviceHistory device(@Nullable Object pickled) {
        // torch.cuda.memory_snapshot() gives the segments alone.
        Map<?, ?> top = pickled instanceof List<?> bare
                        && !bare.isEmpty()
                        && bare.get(0) instanceof Map<?, ?> first
                        && first.containsKey("blocks")
                ? Map.of("segments", bare)
                : pickled instanceof Map<?, ?> whole ? whole : Map.of();
        if (!top.containsKey("segments")) {
            throw new BadInputException(
                    "this pickle is not a PyTorch memory snapshot, since it has no 'segments'; write one with torch.cuda.memory._dump_snapshot");
        }
        Map<Integer, List<Map<?, ?>>> segments = dictionaries(top.get("segments"), "segments").stream()
                .collect(Collectors.groupingBy(segment -> (int) number(segment, "device", 0)));
        List<?> traces = list(top.get("device_traces"), "device_traces");
        NavigableSet<Integer> used = new TreeSet<>(segments.keySet());
        IntStream.range(0, traces.size())
                .filter(device -> !list(traces.get(device), "device_traces").isEmpty())
                .forEach(used::add);
        IntFunction<List<Map<?, ?>>> traceOf = device ->
                device >= 0 && device < traces.size() ? dictionaries(traces.get(device), "device_traces") : List.of();
        DeviceHistory chosen = used.stream()
                .map(device -> history(device, segments.getOrDefault(device, List.of()), traceOf.apply(device)))
                .filter(history ->
                        !history.segments().isEmpty() || !history.entries().isEmpty())
                .max(Comparator.comparing(DeviceHistory::ranOutOfMemory)
                        .thenComparingInt(history -> history.entries().size())
                        .thenComparingLong(DeviceHistory::reservedBytes))
                .orElseThrow(() -> new BadInputException(
                        "this snapshot has no segments and no history; it was taken before the program used the GPU"));
        if (used.size() > 1) {
            notes.add("it has %s devices; this is device %s, %s."
                    .formatted(
                            used.size(),
                            chosen.device(),
                            chosen.ranOutOfMemory() ? "which ran out of memory" : "the busiest"));
        }
        noteHistory(chosen, traceOf.apply(chosen.device()));
        noteSettings(
                top.get("allocator_settings") instanceof Map<?, ?> settings ? settings : Map.of(),
                chosen,
                segments.getOrDefault(chosen.device(), List.of()));
        return chosen;
    }

    private DeviceHistory history(int device, List<Map<?, ?>> pickledSegments, List<Map<?, ?>> trace) {
        streams.keySet().retainAll(Set.of(0L));
        List<DeviceHistory.Segment> segments = new ArrayList<>();
        List<DeviceHistory.Held> blocks = new ArrayList<>();
        for (Map<?, ?> segment : pickledSegments) {
            Extent extent = new Extent(address(segment, "address"), size(segment, "total_size"));
            BlockPool.Kind kind =
                    "small".equals(segment.get("segment_type")) ? BlockPool.Kind.SMALL : BlockPool.Kind.LARGE;
            if (extent.size() > 0) {
                segments.add(new DeviceHistory.Segment(extent, new BlockPool(stream(segment), kind)));
            }
            addBlocks(extent.offset(), dictionaries(segment.get("blocks"), "blocks"), blocks);
        }
        List<DeviceHistory.TraceEntry> entries = new ArrayList<>();
        for (Map<?, ?> entry : trace) {
            DeviceHistory.Action action = ACTIONS.get(actionOf(entry));
            if (action != null && size(entry, "size") > 0) {
                boolean failed = action == DeviceHistory.Action.OOM;
                entries.add(new DeviceHistory.TraceEntry(
                        action,
                        failed ? 0 : address(entry, "addr"),
                        size(entry, "size"),
                        stream(entry),
                        failed && entry.containsKey("device_free") ? size(entry, "device_free") : 0,
                        failed || action == DeviceHistory.Action.ALLOC ? origin(entry) : Optional.empty()));
            }
            if (entries.size() + blocks.size() > Limits.POOL_OPERATIONS) {
                throw SnapshotReplay.tooLong();
            }
        }
        boolean expandable =
                pickledSegments.stream().anyMatch(segment -> Boolean.TRUE.equals(segment.get("is_expandable")))
                        || entries.stream()
                                .anyMatch(entry -> entry.action() == DeviceHistory.Action.SEGMENT_MAP
                                        || entry.action() == DeviceHistory.Action.SEGMENT_UNMAP);
        return new DeviceHistory(device, segments, blocks, entries, expandable);
    }

    /** A segment's blocks tile it. Before PyTorch 2.1 they have no address, and keep their request under {@code history}. */
    private void addBlocks(long start, List<Map<?, ?>> pickled, List<DeviceHistory.Held> inUse) {
        long next = start;
        for (Map<?, ?> block : pickled) {
            long at = block.containsKey("address") ? address(block, "address") : next;
            long size = size(block, "size");
            if (!(block.get("state") instanceof String state)) {
                throw damaged("a block has no 'state'");
            }
            if (!state.equals("inactive")) {
                Map<?, ?> request = dictionaries(block.get("history"), "history").stream()
                        .findFirst()
                        .orElse(block);
                long requested = number(block, "requested_size", number(request, "real_size", size));
                inUse.add(new DeviceHistory.Held(
                        at,
                        requested > 0 && requested <= size ? requested : size,
                        OptionalLong.of(size),
                        origin(request)));
            }
            if (inUse.size() > Limits.POOL_OPERATIONS) {
                throw Operation.tooMany();
            }
            next = at + size;
        }
    }

    private void noteHistory(DeviceHistory history, List<Map<?, ?>> trace) {
        if (history.entries().isEmpty()) {
            notes.add(
                    "it has no history, so this is the memory when it was taken. To see each step and its line of Python, call torch.cuda.memory._record_memory_history() first.");
        }
        List<String> unknown = trace.stream()
                .map(SnapshotFile::actionOf)
                .filter(action -> !ACTIONS.containsKey(action) && !IDLE_ACTIONS.contains(action))
                .distinct()
                .limit(3)
                .map(action -> "'" + action + "'")
                .toList();
        if (!unknown.isEmpty()) {
            notes.add("left out the entries of an unknown kind: %s.".formatted(String.join(", ", unknown)));
        }
    }

    private void noteSettings(Map<?, ?> settings, DeviceHistory history, List<Map<?, ?>> segments) {
        List<String> unusual = new ArrayList<>();
        if (history.expandable() || Boolean.TRUE.equals(settings.get("expandable_segments"))) {
            unusual.add("expandable segments");
        }
        if (settings.get("max_split_size") instanceof Number limit
                && limit.longValue() > 0
                && limit.longValue() <= Limits.POOL_BYTES) {
            unusual.add("max_split_size_mb:" + limit.longValue() / Sizes.M);
        }
        if (settings.get("garbage_collection_threshold") instanceof Number share && share.doubleValue() > 0) {
            unusual.add("garbage_collection_threshold:" + share);
        }
        if (settings.get("roundup_power2_divisions") instanceof Map<?, ?> divisions
                && divisions.values().stream()
                        .anyMatch(parts -> parts instanceof Number count && count.longValue() > 1)) {
            unusual.add("roundup_power2_divisions");
        }
        if (unusual.isEmpty() && settings.get("PYTORCH_CUDA_ALLOC_CONF") instanceof String typed && !typed.isBlank()) {
            unusual.add("PYTORCH_CUDA_ALLOC_CONF=" + typed);
        }
        if (segments.stream()
                .flatMap(segment -> list(segment.get("segment_pool_id"), "segment_pool_id").stream())
                .anyMatch(part -> part instanceof Number id && id.longValue() != 0)) {
            unusual.add("private pools, as CUDA graphs have");
        }
        if (!unusual.isEmpty()) {
            notes.add(
                    "the program ran with %s. Blocks are shown as recorded, and the default rules may not explain where they lie."
                            .formatted(Phrases.and(unusual)));
        }
    }

    private Optional<PythonLine> origin(Map<?, ?> owner) {
        return stacks.asker(list(owner.get("frames"), "frames"));
    }

    private int stream(Map<?, ?> owner) {
        long pointer = number(owner, "stream", 0);
        streams.putIfAbsent(pointer, streams.size());
        return streams.getOrDefault(pointer, 0);
    }

    private static String actionOf(Map<?, ?> entry) {
        if (entry.get("action") instanceof String action) {
            return action;
        }
        throw damaged("an entry of its history has no 'action'");
    }

    private static long size(Map<?, ?> owner, String key) {
        long bytes = address(owner, key);
        if (bytes > Limits.POOL_BYTES) {
            throw new PastLimitException("a '%s' of %s is past the limit of %s"
                    .formatted(key, Sizes.format(bytes), Sizes.format(Limits.POOL_BYTES)));
        }
        return bytes;
    }

    private static long address(Map<?, ?> owner, String key) {
        if ((owner.get(key) instanceof Integer || owner.get(key) instanceof Long)
                && number(owner, key, -1) >= 0
                && number(owner, key, -1) <= Limits.ADDRESS) {
            return number(owner, key, -1);
        }
        throw damaged("'%s' is missing or impossible".formatted(key));
    }

    private static long number(Map<?, ?> owner, String key, long otherwise) {
        return owner.get(key) instanceof Number number ? number.longValue() : otherwise;
    }

    /** A list or a tuple. One that is missing is empty. */
    private static List<?> list(@Nullable Object value, String key) {
        if (value instanceof List<?> items) {
            return items;
        }
        if (value instanceof Object[] tuple) {
            return Arrays.asList(tuple);
        }
        if (value != null) {
            throw damaged("'%s' is not a list".formatted(key));
        }
        return List.of();
    }

    private static List<Map<?, ?>> dictionaries(@Nullable Object value, String key) {
        List<Map<?, ?>> all = new ArrayList<>();
        for (Object item : list(value, key)) {
            if (!(item instanceof Map<?, ?> dictionary)) {
                throw damaged("'%s' holds something other than dictionaries".formatted(key));
            }
            all.add(dictionary);
        }
        return all;
    }

    static BadInputException damaged(String why) {
        return new BadInputException("this snapshot is damaged: " + why);
    }
}
