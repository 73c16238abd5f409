package org.splitswap.runtime.geo.read;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Polygon;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Feature;
import org.splitswap.runtime.geo.Rings;

/** Reads the polygons of a GeoJSON file, and finds the property that names them. */
final class GeoJsonPolygons {
    /** A feature whose name is still to be chosen. */
    private record Unnamed(int number, Map<String, String> properties, List<Polygon> parts) {}

    private final String source;
    private final Optional<String> chosenName;
    private final List<Unnamed> features = new ArrayList<>();
    private final Set<String> wordKeys = new LinkedHashSet<>();
    private final Set<String> allKeys = new LinkedHashSet<>();
    private int skipped;
    private int polygons;

    private GeoJsonPolygons(String source, Optional<String> chosenName) {
        this.source = source;
        this.chosenName = chosenName;
    }

    static Atlas read(InputStream in, String source, Optional<String> chosenName, Consumer<String> notes) {
        GeoJsonPolygons reader = new GeoJsonPolygons(source, chosenName);
        new GeoJson(source, Limits.VERTICES, "vertices", reader::feature).read(in);
        if (reader.features.isEmpty()) {
            throw BadInputException.at(source, 0, "it has no Polygon or MultiPolygon with an area");
        }
        if (reader.skipped > 0) {
            notes.accept("%s: skipped %s with no polygon.".formatted(source, Counts.of(reader.skipped, "feature")));
        }
        String key = reader.nameKey();
        return new Atlas(reader.features.stream()
                .map(feature -> new Feature(name(feature, key), feature.parts()))
                .toList());
    }

    /** The one that was chosen; else "name"; else the only one with "name" in it; else the only one that is text. */
    private String nameKey() {
        String wanted = chosenName.orElse("name");
        if (allKeys.stream().anyMatch(key -> Columns.isSame(wanted, key))) {
            return wanted;
        }
        if (chosenName.isPresent()) {
            throw new AmbiguousFileException(
                    source,
                    AmbiguousFileException.Choice.NAME,
                    "no polygon has a property '" + wanted + "'",
                    "they have",
                    List.copyOf(allKeys));
        }
        List<String> nameLike = wordKeys.stream()
                .filter(key -> key.toLowerCase(Locale.ROOT).contains("name"))
                .toList();
        List<String> candidates = nameLike.isEmpty() ? List.copyOf(wordKeys) : nameLike;
        if (candidates.size() > 1) {
            throw new AmbiguousFileException(
                    source,
                    AmbiguousFileException.Choice.NAME,
                    "several properties could name the polygons",
                    "",
                    Stream.concat(candidates.stream(), wordKeys.stream())
                            .distinct()
                            .toList());
        }
        return candidates.isEmpty() ? wanted : candidates.get(0);
    }

    private static String name(Unnamed feature, String key) {
        return feature.properties().entrySet().stream()
                .filter(property -> Columns.isSame(key, property.getKey()))
                .map(property -> property.getValue().replaceAll("\\p{Cc}", " ").strip())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("feature " + feature.number());
    }

    private void feature(GeoJson.Item feature) {
        List<Polygon> parts = new ArrayList<>();
        for (GeoJson.Shape shape : feature.geometries()) {
            switch (shape.type()) {
                case "Polygon" -> polygon(shape.coordinates().members(), parts);
                case "MultiPolygon" -> shape.coordinates().members().forEach(rings -> polygon(rings.members(), parts));
                default -> {} // points and lines contain nothing
            }
        }
        if (parts.isEmpty()) {
            skipped++;
            return;
        }
        Map<String, String> properties = feature.words();
        wordKeys.addAll(properties.keySet());
        properties.putAll(feature.numbers());
        allKeys.addAll(properties.keySet());
        // A number is only ever a name under the very key that is wanted.
        feature.numbers().keySet().stream()
                .filter(key -> !Columns.isSame(chosenName.orElse("name"), key))
                .forEach(properties::remove);
        features.add(new Unnamed(features.size() + skipped + 1, properties, List.copyOf(parts)));
    }

    private void polygon(List<GeoJson.Nest> rings, List<Polygon> parts) {
        if (++polygons > Limits.POLYGONS) {
            throw new PastLimitException("it is past the limit of " + Counts.of(Limits.POLYGONS, "polygon"));
        }
        if (!rings.isEmpty() && rings.get(0).positions() >= 3) {
            Polygon polygon = Rings.polygon(rings.stream()
                    .filter(ring -> ring.positions() >= 3)
                    .map(GeoJson.Nest::xy)
                    .toList());
            if (polygon.getEnvelopeInternal().getArea() > 0) {
                parts.add(polygon);
            }
        }
    }
}
