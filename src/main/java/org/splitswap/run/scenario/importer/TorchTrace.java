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
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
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
    private static final List<String> ARGUMENTS =
            List.of("Addr", "Bytes", "Device Type", "Device Id", "Total Allocated");
    private static final Pattern TIME = Pattern.compile("\\d{1,30}(\\.\\d{1,30})?");

    private final Map<String, DeviceMemoryEvents> byDevice = new TreeMap<>();
    private final JsonParser parser;

    /** Whether anything has shown the file to be a profiler's, with or without memory events. */
    private boolean isTrace;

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
        if (parser.nextToken() == null) {
            throw new BadInputException("it is empty");
        }
        if (parser.isExpectedStartArrayToken()) {
            events();
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("traceEvents")) {
                isTrace = true;
                events();
            } else if (key.equals("arcs")
                    || (key.equals("type") && parser.getText().equals("Topology"))) {
                throw new BadInputException(
                        "this is TopoJSON, not an allocation trace; convert it to GeoJSON to use it as a map");
            } else if (List.of("features", "geometry", "geometries", "coordinates")
                    .contains(key)) {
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
        String name = "";
        BigDecimal time = BigDecimal.ZERO;
        Map<String, Long> arguments = new HashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (key.equals("name")) {
                name = parser.getText();
            } else if (key.equals("ph")) {
                isTrace = true;
            } else if (key.equals("ts")
                    && token == JsonToken.VALUE_STRING
                    && TIME.matcher(parser.getText()).matches()) {
                time = new BigDecimal(parser.getText());
            } else if (key.equals("ts") && token.isNumeric() && !parser.isNaN()) {
                time = parser.getDecimalValue();
            } else if (key.equals("args") && token == JsonToken.START_OBJECT) {
                arguments(arguments);
            }
            parser.skipChildren();
        }
        if (name.equals("[memory]")) {
            device(arguments).add(change(time, arguments));
        } else if (name.equals("[OutOfMemory]")) {
            device(arguments).addFailure();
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

    private static DeviceMemoryEvents.Change change(BigDecimal time, Map<String, Long> arguments) {
        Long address = arguments.get("Addr");
        Long bytes = arguments.get("Bytes");
        Long total = arguments.get("Total Allocated");
        if (bytes == null) {
            throw new BadInputException("a [memory] event needs whole numbers for Addr and Bytes");
        }
        if (address == null) {
            throw new BadInputException(
                    "this profiler recorded no addresses (no whole number under Addr), so a free cannot be matched with its allocation; record the trace again with a newer PyTorch");
        }
        return new DeviceMemoryEvents.Change(
                time, address, bytes, total == null ? OptionalLong.empty() : OptionalLong.of(total));
    }

    private DeviceMemoryEvents device(Map<String, Long> arguments) {
        long type = arguments.getOrDefault("Device Type", 0L);
        String name = type == 0
                ? "the CPU"
                : (type == 1 ? "CUDA" : "type " + type) + " device " + arguments.getOrDefault("Device Id", 0L);
        return byDevice.computeIfAbsent(name, absent -> new DeviceMemoryEvents());
    }

    private AllocationTrace busiest(String source) {
        Map.Entry<String, DeviceMemoryEvents> busiest = byDevice.entrySet().stream()
                .max(Comparator.comparingInt(device -> device.getValue().size()))
                .orElseThrow(
                        () -> BadInputException.at(
                                source,
                                0,
                                isTrace
                                        ? "it has no [memory] events; record it with torch.profiler and profile_memory=True"
                                        : "this JSON is neither GeoJSON nor a PyTorch profiler's trace; if it is a list of points, save it as CSV"));
        List<String> notes = new ArrayList<>();
        if (byDevice.size() > 1) {
            notes.add("%s has %s devices; this is the busiest, %s, with %s."
                    .formatted(
                            source,
                            byDevice.size(),
                            busiest.getKey(),
                            Counts.of(busiest.getValue().size(), "memory event")));
        }
        List<Operation> steps = busiest.getValue().steps(note -> notes.add(source + ": " + note));
        return new AllocationTrace(steps, notes);
    }
}
