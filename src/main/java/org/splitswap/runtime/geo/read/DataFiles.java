package org.splitswap.runtime.geo.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;

/** Reads points and polygons from a user's files. A file's name says what kind it is. */
public record DataFiles(Columns columns, Progress progress, Consumer<String> notes) {

    /** The points of a file, as they are written. */
    public Points points(Path file) {
        return read(file, Longitudes.GLOBE);
    }

    /** The points of a file, counted as a map of this extent counts them. */
    public Points points(Path file, Bounds map) {
        return Longitudes.matched(read(file, map), file.toString(), map, notes);
    }

    private Points read(Path file, Bounds map) {
        if (!isGeoJson(file) && OtherFormats.byName(file).isEmpty() && OtherFormats.startsLikeJson(file)) {
            throw misnamedJson(file);
        }
        return read(
                file,
                in -> isGeoJson(file)
                        ? GeoJsonPoints.read(in, file.toString(), notes)
                        : CsvPoints.read(in, file.toString(), columns, map, notes));
    }

    private static BadInputException misnamedJson(Path file) {
        return BadInputException.at(
                file.toString(), 0, "this is JSON and not a table; if it is GeoJSON, end its name in .geojson");
    }

    public Atlas polygons(Path file) {
        if (isTable(file)) {
            throw OtherFormats.startsLikeJson(file)
                    ? misnamedJson(file)
                    : explained(
                            file,
                            BadInputException.at(file.toString(), 0, "polygons must be GeoJSON, and this is a table"));
        }
        return read(file, in -> GeoJsonPolygons.read(in, file.toString(), columns.name(), notes));
    }

    public static boolean isTable(Path file) {
        return Stream.of(".csv", ".tsv", ".tab", ".txt", ".psv", ".dat")
                .anyMatch(ending -> Inputs.hasEnding(file, ending, ending + ".gz"));
    }

    public static boolean isGeoJson(Path file) {
        return Inputs.hasEnding(file, "json", "json.gz");
    }

    /** Whether a file is a table or GeoJSON. One that ends in .json may be an allocation trace instead. */
    public static boolean isMapData(Path file) {
        if (!Inputs.hasEnding(file, ".json", ".json.gz")) {
            return isTable(file) || isGeoJson(file);
        }
        try (JsonParser parser = new JsonFactory().createParser(Inputs.open(file, Limits.INPUT_BYTES, Progress.NONE))) {
            String key = parser.nextToken() == JsonToken.START_OBJECT ? parser.nextFieldName() : null;
            for (;
                    key != null && !List.of("traceEvents", "type", "features").contains(key);
                    key = parser.nextFieldName()) {
                parser.nextToken();
                parser.skipChildren();
            }
            return key != null && !key.equals("traceEvents");
        } catch (IOException e) {
            return false; // opening it says what is wrong
        }
    }

    public static boolean holdsPolygons(Path file, Progress progress) {
        Set<String> types = new HashSet<>();
        new DataFiles(Columns.USUAL, progress, note -> {})
                .read(
                        file,
                        in -> new GeoJson(
                                        file.toString(),
                                        Limits.POINTS,
                                        "points",
                                        feature -> feature.geometries().forEach(shape -> types.add(shape.type())))
                                .read(in));
        return types.contains("Polygon") || types.contains("MultiPolygon");
    }

    /** Refuses a file whose name shows a format that has to be converted first. */
    public static void refuseOtherFormats(Path file) {
        Optional<String> advice = OtherFormats.byName(file);
        if (advice.isPresent()) {
            BadInputException fault = BadInputException.at(file.toString(), 0, advice.get());
            throw Inputs.hasEnding(file, ".xml") ? explained(file, fault) : fault;
        }
    }

    /** Why a file could not be read: that it starts like another format, if it does, and else the reader's own fault. */
    public static BadInputException explained(Path file, BadInputException fault) {
        return fault instanceof PastLimitException
                ? fault
                : OtherFormats.byContent(file)
                        .map(advice -> BadInputException.at(file.toString(), 0, advice))
                        .orElse(fault);
    }

    private <T> T read(Path file, Function<InputStream, T> reader) {
        refuseOtherFormats(file);
        try (InputStream in = Inputs.open(file, Limits.INPUT_BYTES, progress)) {
            return reader.apply(in);
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        } catch (BadInputException e) {
            throw explained(file, e);
        }
    }
}
