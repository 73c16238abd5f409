package org.splitswap.runtime.geo.read;

import java.io.InputStream;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Polygon;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Feature;
import org.splitswap.runtime.geo.Rings;

/** Reads the polygons of a GeoJSON file, and finds the property that names them. */
final class GeoJsonPolygons {
    /** Of a feature's numbers only so many are kept to tell namesakes apart. Ids come first, and statistics after them. */
    private static final int NUMBERS_KEPT = 4;

    /** No border runs straight for so many degrees; such an edge is meant to go the short way round the globe. */
    private static final double LEAP_DEGREES = 300;

    /** A feature whose name is still to be chosen. */
    private record Unnamed(int number, Map<String, String> properties, List<Polygon> parts) {}

    private final String source;
    private final Optional<String> chosenName;
    private final List<Unnamed> features = new ArrayList<>();
    private final Set<String> wordKeys = new LinkedHashSet<>();
    private final Set<String> allKeys = new LinkedHashSet<>();
    private int skipped;
    private int polygons;
    private int leaps;

    private GeoJsonPolygons(String source, Optional<String> chosenName) {
        this.source = source;
        this.chosenName = chosenName;
    }

    static Atlas read(InputStream in, String source, Optional<String> chosenName, Consumer<String> notes) {
        GeoJsonPolygons reader = new GeoJsonPolygons(source, chosenName);
        GeoJson file = new GeoJson(source, Limits.VERTICES, "vertices", reader::feature);
        file.read(in);
        if (reader.features.isEmpty()) {
            throw file.lacks("Polygon or MultiPolygon with an area", "points", "Point");
        }
        if (reader.skipped > 0) {
            notes.accept("%s: skipped %s with no polygon.".formatted(source, Counts.of(reader.skipped, "feature")));
        }
        return reader.atlas(note -> notes.accept(source + ": " + note));
    }

    private Atlas atlas(Consumer<String> notes) {
        String key = nameKey();
        List<String> names = FeatureNames.distinct(
                features.stream()
                        .map(feature ->
                                new FeatureNames.Named(name(feature, key), feature.number(), feature.properties()))
                        .toList(),
                notes);
        Atlas atlas = new Atlas(IntStream.range(0, names.size())
                .mapToObj(label ->
                        new Feature(names.get(label), features.get(label).parts()))
                .toList());
        if (leaps > 0 && Longitudes.isGeographic(atlas.bounds())) {
            notes.accept(
                    "in %s an edge runs nearly all the way across the map. If it is meant to go the short way round the globe, cut the polygon in two there."
                            .formatted(Counts.of(leaps, "polygon")));
        }
        return atlas;
    }

    /** The one that was chosen; else "name"; else the only one with "name" in it; else the only one that is text. */
    private String nameKey() {
        String wanted = chosenName.orElse("name");
        if (allKeys.stream().anyMatch(key -> Columns.isSame(wanted, key))) {
            return chosenName.isPresent() || isFilled(wanted)
                    ? wanted
                    : onlyFilledKey().orElse(wanted);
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

    private boolean isFilled(String key) {
        return features.stream()
                .flatMap(feature -> feature.properties().keySet().stream())
                .anyMatch(own -> Columns.isSame(key, own));
    }

    /** Converted KML has a Name on every feature, and it is often empty on all. */
    private Optional<String> onlyFilledKey() {
        List<String> filled = features.stream()
                .flatMap(feature -> feature.properties().keySet().stream())
                .filter(wordKeys::contains)
                .distinct()
                .limit(2)
                .toList();
        return filled.size() == 1 ? Optional.of(filled.get(0)) : Optional.empty();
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
        allKeys.addAll(properties.keySet());
        allKeys.addAll(feature.numbers().keySet());
        properties.values().removeIf(String::isBlank);
        int texts = properties.size();
        feature.numbers().forEach((key, number) -> {
            if (Columns.isSame(chosenName.orElse("name"), key)
                    || (properties.size() < texts + NUMBERS_KEPT && !number.contains("."))) {
                properties.put(key, number);
            }
        });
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
                leaps += polygon.getEnvelopeInternal().getWidth() > LEAP_DEGREES
                                && leaps(rings.get(0).xy())
                        ? 1
                        : 0;
            }
        }
    }

    /** An edge along a pole, or from one side of the map exactly to the other, is meant as it is drawn. */
    private static boolean leaps(DoubleBuffer xy) {
        return IntStream.range(1, xy.capacity() / 2).anyMatch(end -> {
            double degrees = Math.abs(xy.get(2 * end) - xy.get(2 * end - 2));
            return degrees > LEAP_DEGREES && degrees < 359.99 && Math.abs(xy.get(2 * end + 1)) < 84;
        });
    }
}
