package org.splitswap.run.scenario.importer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.JsonFaults;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;

/** Reads the {@code [memory]} events of a PyTorch profiler trace, as a stream. */
final class TorchTrace {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final List<String> ARGUMENTS = List.of("Addr", "Bytes", "Device Type", "Device Id");

    /** An allocation or, with bytes below 0, a free. The time has more digits than a double holds. */
    private record Change(BigDecimal time, long address, long bytes) {}

    private final Map<String, List<Change>> byDevice = new TreeMap<>();
    private final JsonParser parser;

    private TorchTrace(JsonParser parser) {
        this.parser = parser;
    }

    static AllocationTrace read(InputStream in, String source) throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            TorchTrace trace = new TorchTrace(parser);
            try {
                trace.document();
            } catch (BadInputException e) {
                throw e.placedAt(source, parser.currentLocation().getLineNr());
            }
            return trace.busiest(source);
        } catch (JsonProcessingException e) {
            throw JsonFaults.of(source, "JSON", e);
        }
    }

    private void document() throws IOException {
        if (parser.nextToken() == JsonToken.START_ARRAY) {
            events();
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("traceEvents")) {
                events();
            } else if (List.of("features", "geometry", "coordinates", "arcs").contains(key)) {
                throw new BadInputException(
                        "this is map data, not an allocation trace; name it under 'points' or 'polygons' in a scenario, or give it to 'cluster'");
            }
            parser.skipChildren();
        }
    }

    private void events() throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (parser.isExpectedStartObjectToken()) {
                event();
            }
            parser.skipChildren();
        }
    }

    private void event() throws IOException {
        boolean isMemory = false;
        BigDecimal time = BigDecimal.ZERO;
        Map<String, Long> arguments = new HashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (key.equals("name")) {
                isMemory = parser.getText().equals("[memory]");
            } else if (key.equals("ts") && token.isNumeric() && !parser.isNaN()) {
                time = parser.getDecimalValue();
            } else if (key.equals("args") && token == JsonToken.START_OBJECT) {
                arguments(arguments);
            }
            parser.skipChildren();
        }
        if (isMemory) {
            add(time, arguments);
        }
    }

    private void arguments(Map<String, Long> into) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT && ARGUMENTS.contains(key)) {
                BigInteger number = parser.getBigIntegerValue();
                if (key.equals("Bytes") && number.abs().compareTo(BigInteger.valueOf(Limits.POOL_BYTES)) > 0) {
                    throw new PastLimitException("a request of %s bytes is past the limit of %s"
                            .formatted(number.abs(), Sizes.format(Limits.POOL_BYTES)));
                }
                into.put(key, number.longValue());
            }
            parser.skipChildren();
        }
    }

    private void add(BigDecimal time, Map<String, Long> arguments) {
        Long address = arguments.get("Addr");
        Long bytes = arguments.get("Bytes");
        if (address == null || bytes == null) {
            throw new BadInputException("a [memory] event needs whole numbers for Addr and Bytes");
        }
        long type = arguments.getOrDefault("Device Type", 0L);
        String device = type == 0
                ? "the CPU"
                : (type == 1 ? "CUDA" : "type " + type) + " device " + arguments.getOrDefault("Device Id", 0L);
        List<Change> changes = byDevice.computeIfAbsent(device, absent -> new ArrayList<>());
        if (changes.size() == Limits.POOL_OPERATIONS) {
            throw Operation.tooMany();
        }
        changes.add(new Change(time, address, bytes));
    }

    private AllocationTrace busiest(String source) {
        Map.Entry<String, List<Change>> busiest = byDevice.entrySet().stream()
                .max(Comparator.comparingInt(device -> device.getValue().size()))
                .orElseThrow(() -> BadInputException.at(
                        source, 0, "it has no [memory] events; record it with torch.profiler and profile_memory=True"));
        List<String> notes = new ArrayList<>();
        if (byDevice.size() > 1) {
            notes.add("%s has %d devices; this is the busiest, %s, with %s."
                    .formatted(
                            source,
                            byDevice.size(),
                            busiest.getKey(),
                            Counts.of(busiest.getValue().size(), "memory event")));
        }
        List<Operation> steps = new ArrayList<>();
        Map<Long, String> live = new HashMap<>();
        int allocations = 0;
        int strays = 0;
        for (Change change : busiest.getValue().stream()
                .filter(any -> any.bytes() != 0)
                .sorted(Comparator.comparing(Change::time))
                .toList()) {
            // An address that is handed out again has been freed, even if the trace missed that.
            String old = live.remove(change.address());
            if (old != null) {
                steps.add(new Operation.Free(old));
            }
            if (change.bytes() > 0) {
                String name = "t" + ++allocations;
                live.put(change.address(), name);
                steps.add(Operation.alloc(name, change.bytes()));
            } else if (old == null) {
                strays++;
            }
        }
        if (strays > 0) {
            notes.add("%s: left out %s of memory from before the trace began."
                    .formatted(source, Counts.of(strays, "free")));
        }
        return new AllocationTrace(steps, notes);
    }
}
