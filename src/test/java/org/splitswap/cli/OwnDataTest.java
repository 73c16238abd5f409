package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.scenario.yaml.ScenarioReader;

@Tag("slow")
class OwnDataTest {
    private static final String SQUARE = "{\"type\": \"Polygon\", \"coordinates\": [[[0,40],[9,40],[9,49],[0,49]]]}";

    @TempDir
    Path folder;

    @Test
    void pointsComeFromGeoJsonLatin1TablesAndChosenColumns() throws IOException {
        Path latin = Files.writeString(
                folder.resolve("a.tsv"),
                "Ort\tLat\tLng\r\nKöln\t50,9\t6,96\r\nZürich\t47,4\t8,54\r\nTotal\t98,3\t15,5\r\n",
                StandardCharsets.ISO_8859_1);
        Path geoJson = write(
                "a.geojson",
                "{\"features\": [{\"geometry\": {\"coordinates\": [[6.96, 50.9, 37], [8.54, 47.4]], \"type\": \"MultiPoint\"}}, {\"geometry\": null}]}");
        Path odd = write("b.csv", "Orte, groß, klein, alt\nOrt;Breite;Länge\nKöln;50,9;6,96\nZürich;47,4;8,54\n");
        assertThat(cluster("--points", odd).refusal()).contains("be: Breite, Länge, Ort.", "--x and --y");
        assertThat(List.of(
                        cluster("--points", latin),
                        cluster("--points", geoJson),
                        cluster("--points", odd, "--x", "länge", "--y", "Breite")))
                .allSatisfy(outcome -> assertThat(outcome.ok().out())
                        .isEqualTo("name,points\nGermany,1\nSwitzerland,1\n(outside),0\n"));
    }

    @Test
    void theNamePropertyIsFoundOrAskedFor() throws IOException {
        Path points = write("p.csv", "x,y\n1,41\n");
        Path plain = write(
                "a.json",
                "{\"properties\": {\"code\": \"x\", \"district_name\": \"=Nord\"}, \"geometry\": " + SQUARE + "}");
        Path unclear = write(
                "b.json",
                "{\"properties\": {\"id\": 7, \"name_fr\": \"Nord\", \"name_en\": \"North\"}, \"geometry\": " + SQUARE
                        + "}");
        assertThat(cluster("--points", points, "--polygons", plain).ok().out()).contains("'=Nord,1");
        assertThat(cluster("--points", points, "--polygons", unclear).refusal()).contains("name_fr, name_en", "--name");
        assertThat(cluster("--points", points, "--polygons", unclear, "--name", "ID")
                        .ok()
                        .out())
                .contains("\n7,1");
        Path scenario = write("s.yaml", "pipeline: {points: p.csv, polygons: b.json, columns: {name: name_en}}");
        assertThat(splitswap("run", scenario, "--device", "model", "--json")
                        .json()
                        .at("/frames/count")
                        .asInt())
                .isEqualTo(12);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        p.csv | x,y/452000,5411000 | The polygons seem to be longitude and latitude, and the points projected
        p.csv | x,y/45,4 | x and y seem to be swapped
        p.csv | x,y/-70,-30 | do not overlap
        p.shp | x | shapefile
        p.xlsx | x | save it as CSV
        p.topojson | {"type": "Topology", "arcs": []} | TopoJSON
        """)
    void dataThatCannotBeUsedNamesItsCause(String name, String content, String message) throws IOException {
        assertThat(cluster("--points", write(name, content.replace('/', '\n')), "--polygons", write("m.json", SQUARE))
                        .refusal())
                .contains(message);
    }

    @Test
    void theMapFitsItselfToThePoints() throws IOException {
        write("p.csv", "lon,lat\n6.96,50.9\n8.54,47.4\n");
        write("m.json", "{\"type\": \"Polygon\", \"coordinates\": [[[7,49],[7.1,49],[7.1,49.1]]]}");
        Function<String, MapResult> map = keys -> new Runner(Runs.NO_OPENCL)
                .run(
                        ScenarioReader.parse("pipeline: {" + keys + "}", folder.resolve("s.yaml")),
                        DeviceChoice.MODEL,
                        Progress.NONE)
                .map()
                .orElseThrow();
        assertThat(map.apply("points: p.csv").focus())
                .matches(part -> part.longerSide() < 15 && part.contains(6.96, 50.9) && part.contains(8.54, 47.4));
        assertThat(map.apply("points: 1000, polygons: m.json")
                        .frame(0)
                        .largest()
                        .get(0)
                        .points())
                .isBetween(400L, 600L);
    }

    @Test
    void aMallocLabTraceWithEveryQuirkReplays() throws IOException {
        Path trace = write(
                "t.rep",
                "\uFEFF20000\r\n4\r\n9\r\n1\r\na 0 100\r\nf -1\r\nr 1 28\r\na 2 0\r\nr 0 300\r\n\r\nf 2\r\nA 3  5000000000 \r\nf 3\r\nr 1 0\r\n");
        Outcome outcome = splitswap("run", trace, "--json", "--device", "model");
        JsonNode pool = outcome.json().path("pool");
        assertThat(Stream.of("size", "peakRequested", "peakAllocated")
                        .map(field -> pool.path(field).asLong()))
                .containsExactly(16 * Sizes.G, 5_000_000_328L, 8 * Sizes.G + 512 + 32);
        assertThat(pool.path("leaks").findValuesAsText("name")).containsExactly("p0");
        assertThat(outcome.err()).contains("left out 3 operations");
        assertThat(splitswap("run", trace, "--pool-size", "1M", "--device", "model")
                        .ok()
                        .out())
                .contains("Out of memory: p3", "At the peak, 328 bytes");
        assertThat(splitswap("run", write("s.yaml", "trace: t.rep"), "--json", "--device", "model")
                        .json()
                        .path("pool"))
                .isEqualTo(pool);
        assertThat(splitswap("run", write("u.rep", "1\n2\na 0 8\nf 5\n")).refusal())
                .contains("u.rep:4: id 5 is freed, but is not allocated");
    }

    @Test
    void aGzippedTorchTraceIsSortedAndItsBusiestDeviceTaken() throws IOException {
        String events = Stream.of(
                        "1700000000000000.003 1 16 -1000",
                        "1700000000000000.002 1 16 1000",
                        "1700000000000000.001 1 99 -64",
                        "1700000000000000.004 1 16 600",
                        "5 0 8 777777")
                .map(line ->
                        "{\"args\": {\"Device Type\": %2$s, \"Device Id\": 0, \"Addr\": %3$s, \"Bytes\": %4$s}, \"ts\": %1$s, \"name\": \"[memory]\"}"
                                .formatted((Object[]) line.split(" ")))
                .collect(Collectors.joining(
                        ",",
                        "{\"other\": {\"a\": [1]}, \"traceEvents\": [{\"name\": \"aten::add\", \"args\": {\"Dims\": [[1]]}},",
                        "]}"));
        Path trace = folder.resolve("t.json.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(trace))) {
            out.write(events.getBytes(UTF_8));
        }
        Outcome outcome = splitswap("run", trace, "--device", "model").ok();
        assertThat(outcome.out())
                .contains(
                        "Step 2: free t1",
                        "At the peak, 1,000 bytes were asked for, and the buddy pool needed 1,024 (1K).");
        assertThat(outcome.err()).contains("the busiest, CUDA device 0", "left out 1 free");
        assertThat(splitswap("run", write("e.json", "{\"traceEvents\": []}")).refusal())
                .contains("profile_memory=True");
        assertThat(splitswap("export", write("m.json", SQUARE), "-o", folder.resolve("m.json"))
                        .refusal())
                .contains("overwrite an input");
    }

    private Outcome cluster(Object... options) {
        return splitswap(Stream.concat(Stream.of("cluster", "--device", "model"), Stream.of(options))
                .toArray());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
