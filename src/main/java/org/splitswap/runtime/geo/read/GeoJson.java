package org.splitswap.runtime.geo.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.JsonFaults;

/** Reads GeoJSON as a stream and hands over one feature at a time. Even one huge feature costs only its numbers. */
final class GeoJson {
    private static final JsonFactory JSON = new JsonFactory();

    /** Kernels multiply two lengths in floats, so a map's sides must stay well within the root of their range. */
    private static final double LARGEST_COORDINATE = 1e12;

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
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw fault(parser, "GeoJSON must be an object, such as a FeatureCollection");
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

    private void object(JsonParser parser, Item item) throws IOException {
        String type = "";
        Nest coordinates = null;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            switch (key + (token == JsonToken.START_ARRAY ? "[" : token == JsonToken.START_OBJECT ? "{" : "")) {
                case "type" -> type = parser.getText();
                case "geometry{" -> object(parser, item);
                case "properties{" -> properties(parser, item);
                case "coordinates[" -> coordinates = nest(parser);
                case "geometries[", "features[" ->
                    members(parser, key.equals("features") ? Optional.empty() : Optional.of(item));
                default -> parser.skipChildren();
            }
            if (type.equals("Topology")) {
                throw fault(parser, "this is TopoJSON; convert it to GeoJSON");
            }
        }
        if (coordinates != null) {
            item.geometries().add(new Shape(type, coordinates));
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
            if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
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
            if (!parser.currentToken().isNumeric() || Math.abs(parser.getDoubleValue()) > LARGEST_COORDINATE) {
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
