package org.splitswap.runtime.geo.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.Inputs;
import org.splitswap.base.Progress;

/** The formats that people bring and that have to be converted first, each with the way to do it. */
final class OtherFormats {
    private static final String TO_GEOJSON = "convert it to GeoJSON, for example with QGIS or ogr2ogr";

    /** Every signature lies within so many bytes of a file's start. */
    private static final int SIGNATURE_BYTES = 1_024;

    /**
     * One format.
     *
     * @param signature a pattern for how such a file starts, with a character for each byte; empty if it has none
     */
    private record Format(String endings, String signature, String advice) {}

    private static final List<Format> FORMATS = List.of(
            new Format(
                    "shp shx dbf prj cpg",
                    "\\x00\\x00\\x27\\x0a",
                    "this is part of a shapefile; convert that to GeoJSON, for example with ogr2ogr"),
            new Format("kml", xml("kml"), "this is KML; " + TO_GEOJSON),
            new Format("kmz", "", "this is KMZ, which is zipped KML; " + TO_GEOJSON),
            new Format("gpx", xml("gpx"), "this is GPX; " + TO_GEOJSON),
            new Format("gml", "", "this is GML; " + TO_GEOJSON),
            new Format("osm pbf", xml("osm"), "this is OpenStreetMap data; " + TO_GEOJSON),
            new Format("gpkg", "SQLite format 3.{53}GP", "this is a GeoPackage; " + TO_GEOJSON),
            new Format("sqlite sqlite3 db", "SQLite format 3", "this is an SQLite database; export the table as CSV"),
            new Format("topojson", "", "this is TopoJSON; " + TO_GEOJSON),
            new Format(
                    "geojsonl geojsons geojsonseq ndjson jsonl",
                    "",
                    "this is JSON with one object a line; convert it to one GeoJSON FeatureCollection, or to CSV"),
            new Format(
                    "fgb gdb mif dxf wkt",
                    "",
                    "this is map data in a format that SplitSwap does not read; " + TO_GEOJSON),
            new Format(
                    "parquet geoparquet feather arrow",
                    "PAR1|ARROW1",
                    "this is a Parquet or Arrow table; convert it to CSV or GeoJSON"),
            new Format(
                    "rds rda rdata dta sav mat npy npz",
                    "",
                    "this is a statistics program's own file; export the table as CSV"),
            new Format(
                    "nc h5 hdf5 grib grib2 tif tiff",
                    "CDF[\\x01\\x02]|\\x89HDF",
                    "this is a grid or an image; export its points as CSV"),
            new Format(
                    "xlsx xlsm xlsb xls ods numbers",
                    "\\xd0\\xcf\\x11\\xe0|PK\\x03\\x04.*(Content_Types|spreadsheet)",
                    "this is a spreadsheet; save it as CSV"),
            new Format(
                    "zip",
                    "PK\\x03\\x04",
                    "this is a ZIP archive; unpack it, and convert any shapefile in it to GeoJSON"),
            new Format("7z rar tar tgz bz2 xz zst", "", "this is an archive; unpack it"),
            new Format(
                    "pickle pkl",
                    "",
                    "this is a Python pickle; export a table as CSV, or open a PyTorch memory snapshot by itself"),
            new Format(
                    "mtrace",
                    "= Start\\s",
                    "this is an mtrace log; open it by itself, under a name that ends in .mtrace or .log"),
            new Format(
                    "",
                    "\\x80[\\x02-\\x05]",
                    "this is a Python pickle; if it is a PyTorch memory snapshot, end its name in .pickle"),
            new Format(
                    "rtf doc docx odt pages",
                    "\\{\\\\rtf",
                    "this is a word processor's document; save it as plain text"),
            new Format(
                    "html htm",
                    "\\W*(?i:!doctype html|html)[\\s>]",
                    "this is a web page; download the file itself, which may be behind a link called Raw"),
            new Format("xml", "\\W*\\?xml", "this is XML; convert it to CSV or GeoJSON"),
            new Format(
                    "",
                    "version https://git-lfs",
                    "this is only a Git LFS pointer; fetch the file itself with 'git lfs pull'"),
            new Format("", "\\x1f\\x8b", "this is packed with gzip; unpack it, or end its name in .gz"),
            new Format(
                    "",
                    "(?!\\xff\\xfe|\\xfe\\xff).*\\x00.*\\x00",
                    "this is not UTF-8 text; export or save it as that"));

    private OtherFormats() {}

    static Optional<String> byName(Path file) {
        return FORMATS.stream()
                .filter(format -> Stream.of(format.endings().split(" "))
                        .anyMatch(ending ->
                                !ending.isEmpty() && Inputs.hasEnding(file, "." + ending, "." + ending + ".gz")))
                .map(Format::advice)
                .findFirst();
    }

    static Optional<String> byContent(Path file) {
        String start = start(file);
        return FORMATS.stream()
                .filter(format -> !format.signature().isEmpty()
                        && Pattern.compile(format.signature(), Pattern.DOTALL)
                                .matcher(start)
                                .lookingAt())
                .map(Format::advice)
                .findFirst();
    }

    /** Whether a file starts as a JSON object does, or a list of them. */
    static boolean startsLikeJson(Path file) {
        return Pattern.compile("(\\xef\\xbb\\xbf)?\\s*(\\[\\s*)?\\{\\s*\"")
                .matcher(start(file))
                .lookingAt();
    }

    private static String start(Path file) {
        if (!Files.isRegularFile(file)) {
            return ""; // a pipe cannot be read twice
        }
        try (InputStream in = Inputs.open(file, Long.MAX_VALUE, Progress.NONE)) {
            return new String(in.readNBytes(SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return ""; // reading it says what is wrong
        }
    }

    private static String xml(String root) {
        return "\\W*(\\?xml.*<)?(?<=<)" + root + "[\\s>]";
    }
}
