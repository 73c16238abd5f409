package org.splitswap.runtime.geo.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.JsonFaults;

/** Reads GeoJSON as a stream and hands over one feature at a time. Even one huge feature costs only its numbers. */
final class GeoJson {
    /** Python writes NaN for a property that has no value. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** Kernels multiply two lengths in floats, so a map's sides must stay well within the root of their range. */
    private static final double LARGEST_COORDINATE = 1e12;

    private static final List<String> TYPES =
            List.of("Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon");

    private static final String ESRI = "it is Esri's JSON, so ask the server for f=geojson or convert it to GeoJSON";

    /** Keys that show what a file is, if it has no geometry. */
    private static final Map<String, String> SIGNS_OF_OTHER_FORMATS = Map.of(
            "spatialReference",
            ESRI,
            "attributes",
            ESRI,
            "rings",
            ESRI,
            "elements",
            "it is Overpass's JSON, so export it as GeoJSON",
            "traceEvents",
            "it is a profiler's trace, so open it by itself");

    /** An array of coordinates: positions, as x and y in turn, or further arrays. */
    record Nest(DoubleBuffer xy, List<Nest> members, boolean isPosition) {
        int positions() {
            return xy.capacity() / 2;
        }
    }

    record Shape(String type, Nest coordinates) {}

    /**
     * A feature, or a bare geometry.
     *
     * @param words the properties whose values are text
     * @param numbers those whose values are numbers
     */
    record Item(List<Shape> geometries, Map<String, String> words, Map<String, String> numbers) {
        Item() {
            this(new ArrayList<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        }
    }

    private final String source;
    private final int mostPositions;
    private final String positionsWord;
    private final Consumer<Item> sink;
    private final Set<String> types = new TreeSet<>();
    private Optional<String> otherFormat = Optional.empty();
    private long positions;
    private int features;

    GeoJson(String source, int mostPositions, String positionsWord, Consumer<Item> sink) {
        this.source = source;
        this.mostPositions = mostPositions;
        this.positionsWord = positionsWord;
        this.sink = sink;
    }

    /** Returns the number of features. */
    int read(InputStream in) {
        try (JsonParser parser = JSON.createParser(in)) {
            if (parser.nextToken() == null) {
                throw BadInputException.at(source, 0, "it is empty");
            }
            if (!parser.isExpectedStartObjectToken()) {
                throw fault(
                        parser,
                        "GeoJSON must be an object, such as a FeatureCollection; put a list of features into one, and save a list of records as CSV");
            }
            Item whole = new Item();
            object(parser, whole);
            if (features == 0) {
                deliver(parser, whole); // the whole file may be one feature or one geometry
            }
            if (parser.nextToken() != null) {
                throw fault(parser, "more follows the first object; put all the features into one FeatureCollection");
            }
            return features;
        } catch (JsonProcessingException e) {
            throw JsonFaults.of(source, "GeoJSON", e);
        } catch (IOException e) {
            throw BadInputException.at(source, 0, String.valueOf(e.getMessage()));
        }
    }

    /** The refusal of a file that has been read and lacks what is wanted. It may hold the other kind of data, of this type. */
    BadInputException lacks(String wanted, String otherKind, String otherType) {
        String found = "";
        if (types.contains(otherType) || types.contains("Multi" + otherType)) {
            found = "; it has %1$s, so give it as the %1$s".formatted(otherKind);
        } else if (types.contains("LineString") || types.contains("MultiLineString")) {
            found = "; it has lines, which have to be converted to points or polygons first";
        } else if (types.isEmpty()) {
            found = otherFormat.map(advice -> "; " + advice).orElse("");
        }
        return BadInputException.at(source, 0, "it has no " + wanted + found);
    }

    private void object(JsonParser parser, Item item) throws IOException {
        String type = "";
        Nest coordinates = null;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            String name = key;
            JsonToken token = parser.nextToken();
            switch (key + (token == JsonToken.START_ARRAY ? "[" : token == JsonToken.START_OBJECT ? "{" : "")) {
                case "type" -> type = parser.getText();
                case "geometry{" -> object(parser, item);
                case "properties{" -> properties(parser, item);
                case "coordinates[" -> coordinates = nest(parser);
                case "geometries[", "features[" ->
                    members(parser, key.equals("features") ? Optional.empty() : Optional.of(item));
                default -> {
                    otherFormat = otherFormat.or(() -> Optional.ofNullable(SIGNS_OF_OTHER_FORMATS.get(name)));
                    parser.skipChildren();
                }
            }
            if (type.equals("Topology")) {
                throw fault(parser, "this is TopoJSON; convert it to GeoJSON, for example with QGIS or ogr2ogr");
            }
        }
        if (coordinates != null) {
            String written = type;
            String known =
                    TYPES.stream().filter(written::equalsIgnoreCase).findFirst().orElse("");
            types.add(known);
            item.geometries().add(new Shape(known, coordinates));
        }
    }

    /** The geometries of an item or, with none, features. */
    private void members(JsonParser parser, Optional<Item> owner) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Item item = owner.orElseGet(Item::new);
            if (parser.isExpectedStartObjectToken()) {
                object(parser, item);
            } else {
                parser.skipChildren();
            }
            if (owner.isEmpty()) {
                deliver(parser, item);
            }
        }
    }

    private void deliver(JsonParser parser, Item item) {
        features++;
        try {
            sink.accept(item);
        } catch (BadInputException e) {
            throw fault(parser, e.reason());
        }
    }

    private static void properties(JsonParser parser, Item item) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.VALUE_STRING || (token.isNumeric() && !parser.isNaN())) {
                (token.isNumeric() ? item.numbers() : item.words()).put(key, parser.getText());
            }
            parser.skipChildren();
        }
    }

    private Nest nest(JsonParser parser) throws IOException {
        if (parser.nextToken().isNumeric()) {
            return position(parser);
        }
        DoubleStream.Builder xy = DoubleStream.builder();
        List<Nest> members = new ArrayList<>();
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
            if (!parser.isExpectedStartArrayToken()) {
                throw badPosition(parser);
            }
            Nest member = nest(parser);
            if (member.isPosition()) {
                xy.add(member.xy().get(0)).add(member.xy().get(1));
            } else {
                members.add(member);
            }
        }
        return new Nest(DoubleBuffer.wrap(xy.build().toArray()), members, false);
    }

    private Nest position(JsonParser parser) throws IOException {
        if (++positions > mostPositions) {
            throw fault(parser, "it is past the limit of " + Counts.format(mostPositions) + " " + positionsWord);
        }
        double[] xy = new double[2];
        for (int i = 0; i < xy.length; i++, parser.nextToken()) {
            if (!parser.currentToken().isNumeric()
                    || parser.isNaN()
                    || Math.abs(parser.getDoubleValue()) > LARGEST_COORDINATE) {
                throw badPosition(parser);
            }
            xy[i] = parser.getDoubleValue();
        }
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
            parser.skipChildren(); // a height
        }
        return new Nest(DoubleBuffer.wrap(xy), List.of(), true);
    }

    private BadInputException badPosition(JsonParser parser) {
        return fault(parser, "a position must be two numbers, [x, y], of at most 1e12");
    }

    private BadInputException fault(JsonParser parser, String reason) {
        return BadInputException.at(source, parser.currentLocation().getLineNr(), reason);
    }
}
