package org.splitswap.runtime.geo.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.splitswap.base.Resources;
import org.splitswap.runtime.geo.World;

/** Run by the build: reads the bundled GeoJSON and CSV, and leaves {@link World}'s files in the folder of classes. */
public final class WorldBuilder {
    private WorldBuilder() {}

    public static void main(String[] arguments) throws IOException {
        World.write(
                GeoJsonPolygons.read(
                        Resources.open(World.FOLDER + "countries-50m.geojson"), "world", Optional.empty(), note -> {}),
                CsvPoints.read(Resources.open(World.FOLDER + "cities.csv"), "cities", Columns.USUAL, note -> {}),
                Path.of(arguments[0]));
    }
}
