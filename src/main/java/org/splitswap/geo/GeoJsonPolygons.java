package org.splitswap.geo;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;

/** Reads the polygons of a GeoJSON file, one feature at a time. */
public final class GeoJsonPolygons {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final GeometryFactory GEOMETRY = new GeometryFactory();

    /** Kernels multiply two lengths in floats, so a map's sides must stay well within the root of their range. */
    private static final double LARGEST_COORDINATE = 1e12;

    /** The parts of the JSON parser's messages that are meant for programmers. */
    private static final String PARSER_TALK =
            "(?s) \\(code [^)]*\\)|(: enable `| \\((start marker|not recognized|for \\w+ starting)).*";

    private final String source;
    private final List<Feature> features = new ArrayList<>();
    private int skipped;
    private int polygons;
    private int vertices;
    private int line;

    private GeoJsonPolygons(String source) {
        this.source = source;
    }

    public static Atlas read(Path file, Consumer<String> notes) {
        try {
            return read(Limits.open(file, Limits.INPUT_BYTES), file.toString(), notes);
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    static Atlas read(InputStream in, String source, Consumer<String> notes) {
        GeoJsonPolygons reader = new GeoJsonPolygons(source);
        try (JsonParser parser = JSON.createParser(in)) {
            reader.document(parser);
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw BadInputException.at(
                    source,
                    line,
                    "this is not valid GeoJSON: " + e.getOriginalMessage().replaceAll(PARSER_TALK, ""));
        } catch (IOException e) {
            throw BadInputException.at(source, 0, String.valueOf(e.getMessage()));
        }
        if (reader.features.isEmpty()) {
            throw BadInputException.at(source, 0, "it has no Polygon or MultiPolygon with an area");
        }
        if (reader.skipped > 0) {
            notes.accept("%s: skipped %s with no polygon.".formatted(source, Counts.of(reader.skipped, "feature")));
        }
        return new Atlas(reader.features);
    }

    private void document(JsonParser parser) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw fault("GeoJSON must be an object, such as a FeatureCollection");
        }
        ObjectNode rest = JSON.createObjectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("features")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    line = parser.currentLocation().getLineNr();
                    feature(JSON.readTree(parser));
                }
            } else {
                rest.set(key, JSON.readTree(parser));
            }
        }
        if (rest.path("type").asText().equals("Topology")) {
            throw fault("this is TopoJSON; convert it to GeoJSON");
        }
        if (features.isEmpty()) {
            feature(rest); // the whole file may be one feature or one geometry
        }
    }

    private void feature(JsonNode feature) {
        Progress.stopIfCancelled();
        List<Polygon> parts = new ArrayList<>();
        geometry(feature.has("geometry") ? feature.path("geometry") : feature, parts);
        if (parts.isEmpty()) {
            skipped++;
        } else {
            features.add(new Feature(name(feature.path("properties")), List.copyOf(parts)));
        }
    }

    private String name(JsonNode properties) {
        return properties
                .propertyStream()
                .filter(property -> property.getKey().strip().equalsIgnoreCase("name")
                        && !property.getValue().isNull())
                .map(property ->
                        property.getValue().asText().replaceAll("\\p{Cc}", " ").strip())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("feature " + (features.size() + skipped + 1));
    }

    private void geometry(JsonNode geometry, List<Polygon> parts) {
        JsonNode coordinates = geometry.path("coordinates");
        switch (geometry.path("type").asText()) {
            case "Polygon" -> polygon(coordinates, parts);
            case "MultiPolygon" -> coordinates.forEach(rings -> polygon(rings, parts));
            case "GeometryCollection" -> geometry.path("geometries").forEach(member -> geometry(member, parts));
            default -> {} // points and lines contain nothing
        }
    }

    private void polygon(JsonNode rings, List<Polygon> parts) {
        if (++polygons > Limits.POLYGONS) {
            throw fault("it is past the limit of " + Counts.of(Limits.POLYGONS, "polygon"));
        }
        if (rings.isEmpty() || rings.path(0).size() < 3) {
            return;
        }
        LinearRing[] holes = rings.valueStream()
                .skip(1)
                .filter(ring -> ring.size() >= 3)
                .map(this::ring)
                .toArray(LinearRing[]::new);
        Polygon polygon = GEOMETRY.createPolygon(ring(rings.path(0)), holes);
        if (polygon.getEnvelopeInternal().getArea() > 0) {
            parts.add(polygon);
        }
    }

    /** A ring, closed if the file left it open. */
    private LinearRing ring(JsonNode positions) {
        vertices += positions.size();
        if (vertices > Limits.VERTICES) {
            throw fault("it is past the limit of " + Counts.format(Limits.VERTICES) + " vertices");
        }
        boolean closed = positions.size() > 3 && positions.path(0).equals(positions.path(positions.size() - 1));
        double[] xy = new double[2 * (positions.size() + (closed ? 0 : 1))];
        for (int i = 0; i < xy.length; i++) {
            JsonNode number = positions.path(i / 2 % positions.size()).path(i % 2);
            if (!number.isNumber() || Math.abs(number.doubleValue()) > LARGEST_COORDINATE) {
                throw fault("a position must be two numbers, [x, y], of at most 1e12");
            }
            xy[i] = number.doubleValue();
        }
        return GEOMETRY.createLinearRing(new PackedCoordinateSequence.Double(xy, 2, 0));
    }

    private BadInputException fault(String reason) {
        return BadInputException.at(source, line, reason);
    }
}
