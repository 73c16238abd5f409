package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.show.figure.draw.Palette;
import org.w3c.dom.Document;

@Tag("slow")
class CommandsTest {
    private static final String CITIES = "src/main/resources/org/splitswap/runtime/geo/cities.csv";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    void clusterCountsTheBundledCities(TestDevices backend) throws IOException {
        Path labels = folder.resolve("labels.csv");
        Outcome outcome = splitswap("cluster", "--points", CITIES, "--device", backend.option(), "--labels", labels);

        assertThat(outcome.out().lines())
                .startsWith("name,points", "United States of America,927", "India,878", "China,794")
                .last()
                .asString()
                .startsWith("(outside),");
        assertThat(Files.readAllLines(labels))
                .hasSize(9063)
                .filteredOn(row -> row.endsWith(",India"))
                .hasSize(878);
    }

    @Test
    void aFeaturesNameCannotBecomeAFormula() throws IOException {
        Path polygons = write("p.json", """
                {"type": "Feature", "properties": {"name": "=1+1"}, "geometry": {"type": "Polygon", "coordinates": [[[0,0],[9,0],[9,9]]]}}""");
        assertThat(splitswap(
                                "cluster",
                                "--points",
                                write("p.csv", "x,y\n5,1"),
                                "--polygons",
                                polygons,
                                "--device",
                                "model")
                        .out())
                .isEqualTo("name,points\n'=1+1,1\n(outside),0\n");
    }

    @Test
    void theReportOfAPoolHasItsBlocksAndNoFrames() throws IOException {
        JsonNode report =
                splitswap("run", "opendsa", "--json", "--device", "model").json();

        assertThat(report.fieldNames())
                .toIterable()
                .containsExactly("format", "title", "device", "timing", "pool", "events");
        assertThat(report.at("/pool/blocks/1"))
                .hasToString("{\"name\":\"B\",\"offset\":32,\"size\":32,\"requested\":20}");
        assertThat(report.at("/pool/free").findValuesAsText("offset")).containsExactly("8", "16", "64", "192");
        assertThat(report.at("/events/1/type").asText()).isEqualTo("split");
    }

    @Test
    void theReportOfAPipelineHasItsSpansAndFrames() throws IOException {
        JsonNode report =
                splitswap("run", "two-sets", "--json", "--device", "model").json();

        assertThat(report.path("timing").asText()).isEqualTo("modelled");
        assertThat(report.at("/frames/periodNanos").asLong()).isEqualTo(7_000_000);
        assertThat(report.at("/frames/stageNanos/compute").asLong()).isEqualTo(5_000_000);
        assertThat(report.path("spans")).hasSize(48);
        assertThat(report.at("/spans/0"))
                .hasToString("{\"lane\":\"upload\",\"name\":\"upload 0\",\"frame\":0,\"set\":0,\"part\":0,\"parts\":1,"
                        + "\"queue\":\"uploads\",\"startNanos\":0,\"endNanos\":3000000,\"line\":13}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"timeline", "pool", "map"})
    void everyViewExportsAsAPngOfTheWidthAskedFor(String view) throws IOException {
        Path png = folder.resolve("figure.PNG");
        assertThat(splitswap(
                                "export",
                                "two-sets",
                                "-o",
                                png,
                                "--view",
                                view,
                                "--width",
                                800,
                                "--theme",
                                "Dark",
                                "--step",
                                20,
                                "--device",
                                "model")
                        .code())
                .isZero();

        BufferedImage image = ImageIO.read(png.toFile());
        assertThat(image.getWidth()).isEqualTo(800);
        assertThat(IntStream.of(image.getRGB(0, 0, 800, image.getHeight(), null, 0, 800))
                        .map(pixel -> pixel & 0xffffff))
                .contains(
                        Palette.DARK.background().rgb(), Palette.DARK.series(0).rgb());
    }

    @Test
    void aTitleStaysTextInSvg() throws Exception {
        Path svg = folder.resolve("figure.svg");
        splitswap(
                "export",
                write("s.yaml", "{title: \"<b>&\\\"=1+1\\a\", pool: {size: 1M}, steps: [alloc <i> 9K]}"),
                "-o",
                svg,
                "--device",
                "model");

        Document document =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(svg.toFile());
        assertThat(document.getElementsByTagName("b").getLength()).isZero();
        assertThat(document.getDocumentElement().getTextContent()).contains("<b>&\"=1+1", "<i> asks for 9K");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run missing.yaml | missing.yaml: no such file
            run stalings | no such file or example
            run stallings --device tpu | unknown device 'tpu'
            run | Missing required parameter
            export stallings -o OUT --step 99 | there is no step 99; this run has 10 steps
            export stallings -o OUT --view map | this run has no map
            export stallings -o OUT --width 20000 | limit of 16,384
            export two-sets -o OUT --from 9ms --to 2ms | --from must be before --to
            export stallings -o figure.bmp | must end in .png, .svg
            cluster --points OUT --labels OUT | would overwrite an input
            """)
    void badInputExitsWithTwoAndLosesNothing(String line, String message) throws IOException {
        Path precious = write("old.png", "precious");
        Outcome outcome = splitswap(Stream.of(line.split(" "))
                .map(word -> word.equals("OUT") ? precious : word)
                .toArray());

        assertThat(outcome.code()).isEqualTo(2);
        assertThat(outcome.err()).contains(message).doesNotContain("Exception");
        assertThat(outcome.out()).isEmpty();
        assertThat(precious).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactly("old.png");
    }

    @Test
    void devicesEndWithTheModel() throws IOException {
        assertThat(splitswap("devices", "--json").json().findValuesAsText("kind"))
                .last()
                .isEqualTo("model");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void theReportOfAGraphHasItsTasks() throws IOException {
        JsonNode report =
                splitswap("run", "failures", "--json", "--device", "model").json();

        assertThat(report.at("/tasks/1")).hasToString("""
   {"name":"flaky","state":"done","tries":2,"device":"gpu","startNanos":4000000,"endNanos":6000000,"standIn":false}""");
        assertThat(report.at("/tasks/6/state").asText()).isEqualTo("blocked");
        assertThat(report.path("makespanNanos").asLong()).isEqualTo(8_000_000);
        assertThat(report.path("events").findValuesAsText("type")).contains("deadlock");
    }

    @Test
    void compareSetsTwoRunsSideBySide() {
        Path svg = folder.resolve("both.svg");
        assertThat(splitswap("compare", "one-set", "three-sets", "--device", "model", "-o", svg)
                        .out()
                        .lines()
                        .map(line -> line.replaceAll(" +", " ")))
                .contains(
                        "times modelled modelled",
                        "period 14 ms 5 ms",
                        "bottleneck too few sets compute",
                        "compute busy 36% 87%",
                        "total time 168 ms 69 ms");
        assertThat(svg).content(UTF_8).contains("sets: 1 against sets: 3");
    }
}
