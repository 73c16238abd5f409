package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Lessons;

@Tag("slow")
class ExportTest {
    private static final String TITLE = "<b>&\"=1+1";

    @TempDir
    Path folder;

    @Test
    void aTitleAndANoteStayTextInEveryFormat() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("s.yaml"), "title: '" + TITLE + "'\npipeline: {points: 10, frames: 2}");
        Function<String, Path> export = ending ->
                export(scenario, "out." + ending, "--note", "upload 1==HYPERLINK(</script>)", "--measure", "5us-30us");
        assertThat(pdfText(export.apply("pdf")))
                .contains(TITLE, "Note 1: =HYPERLINK(</script>)", "Between the arrows: 25 µs", "modelled");
        assertThat(export.apply("svg"))
                .content(UTF_8)
                .contains("&lt;b&gt;&amp;\"=1+1")
                .doesNotContain("<b>");
        assertThat(export.apply("html"))
                .content(UTF_8)
                .containsOnlyOnce("</script>")
                .doesNotContain("<b>", "src=", "href=");
        assertThat(export.apply("csv")).content(UTF_8).contains(",'=HYPERLINK(</script>),modelled,\"<b>&\"\"=1+1\"");
        assertThat(new ObjectMapper().readTree(export.apply("json").toFile()).findValuesAsText("name"))
                .contains(TITLE + " (modelled)");
    }

    @Test
    void rowsArrangeAPipelinesTimeline() {
        assertThat(export("two-sets", "queues.svg", "--rows", "queue"))
                .content(UTF_8)
                .contains(">uploads<", ">kernels<")
                .doesNotContain(">Upload<");
        assertThat(export("two-sets", "engines.svg", "--rows", "Engine"))
                .content(UTF_8)
                .contains(">Compute engine<");
    }

    @Test
    void aWalkThroughHasAPictureOfOneSizeAndASentenceForEachStep() throws IOException {
        try (PDDocument pdf =
                Loader.loadPDF(export("stallings", "w.pdf", "--steps", "2-5").toFile())) {
            assertThat(pdf.getNumberOfPages()).isEqualTo(4);
            assertThat(new PDFTextStripper().getText(pdf))
                    .contains("Step 2: alloc B 240K. B asks for 240K", "Step 5: free B");
        }
        export("stallings", "w.png", "--events", "1-3", "--preset", "slide", "--width", "640");
        assertThat(ImageIO.read(folder.resolve("w-03.png").toFile()).getHeight())
                .isEqualTo(360);
        try (ImageInputStream in = ImageIO.createImageInputStream(
                export("stallings", "w.gif", "--steps", "1-5", "--width", "400").toFile())) {
            ImageReader gif = ImageIO.getImageReaders(in).next();
            gif.setInput(in);
            assertThat(gif.getNumImages(true)).isEqualTo(5);
            assertThat(gif.getHeight(0)).isEqualTo(gif.getHeight(4));
            assertThat(gif.read(4).getRGB(0, 0)).isEqualTo(0xffffffff);
        }
    }

    @Test
    void thePrintPresetIsGrey() throws IOException {
        BufferedImage image = ImageIO.read(export("two-sets", "p.png", "--preset", "print", "--width", "600")
                .toFile());
        assertThat(IntStream.of(image.getRGB(0, 0, 600, image.getHeight(), null, 0, 600))
                        .map(rgb -> Math.abs((rgb >> 16 & 0xff) - (rgb & 0xff)))
                        .max()
                        .orElseThrow())
                .isLessThan(8);
    }

    @Test
    void aHiddenFutureIsInNoExport() throws IOException {
        Object[] hidden = {"--step", "11", "--hide-future"};
        assertThat(pdfText(export("two-sets", "h.pdf", hidden)))
                .contains("the future is hidden", "B1")
                .doesNotContain("A2", "one every", "latency");
        assertThat(Files.readAllLines(export("two-sets", "h.csv", hidden)))
                .hasSize(4)
                .noneMatch(row -> row.contains("render"));
    }

    @Test
    void aChromeTraceHasLanesWhoseSlicesNeverOverlapFlowsAndACounter() throws IOException {
        Map<String, List<JsonNode>> byPhase = new ObjectMapper()
                .readTree(export("two-sets", "t.json").toFile())
                .path("traceEvents")
                .valueStream()
                .collect(Collectors.groupingBy(event -> event.path("ph").asText()));
        assertThat(byPhase.get("s")).hasSize(36).hasSameSizeAs(byPhase.get("f"));
        assertThat(byPhase.get("C"))
                .last()
                .extracting(event -> event.at("/args/allocated").asLong())
                .isEqualTo(0L);
        Map<Integer, Double> ends = new HashMap<>();
        for (JsonNode slice : byPhase.get("X")) {
            assertThat(slice.path("ts").asDouble())
                    .isGreaterThanOrEqualTo(ends.getOrDefault(slice.path("tid").asInt(), 0.0));
            ends.put(
                    slice.path("tid").asInt(),
                    slice.path("ts").asDouble() + slice.path("dur").asDouble());
        }
        assertThat(ends).hasSize(7); // four stages, two sets and the host
    }

    @Test
    void aSavedRunKeepsItsLabelAndItsReport() throws IOException {
        Path saved = folder.resolve("r.splitswap");
        assertThat(splitswap("run", "gpu-two-sets", "--save", saved, "--json").json())
                .isEqualTo(
                        splitswap("run", saved, "--json", "--device", "model").json());
        assertThat(pdfText(export(saved, "r.pdf"))).contains("measured on NVIDIA H200");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        stallings | o.pdf --steps 5-2 | is not a range of steps
        stallings | o.pdf --steps 1-99 | there is no step 99
        stallings | o.pdf --steps 1-2 --step 1 | only one of
        stallings | o.csv | it has no spans
        two-sets | o.png --note nothing=x | no span is named 'nothing'
        two-sets | o.docx | must end in .png, .svg, .pdf, .tex, .gif, .html, .csv or .json
        """)
    void whatCannotBeExportedWritesNothing(String example, String rest, String message) {
        List<String> words = List.of(rest.split(" "));
        assertThat(splitswap(Stream.concat(
                                        Stream.of(
                                                "export",
                                                example,
                                                "--device",
                                                "model",
                                                "-o",
                                                folder.resolve(words.get(0))),
                                        words.stream().skip(1))
                                .toArray())
                        .refusal())
                .contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void theCourseChecksAndWorksheetsComeAsPdf() throws IOException {
        assertThat(splitswap("lessons", "--check", "--device", "model")
                        .ok()
                        .out()
                        .lines())
                .hasSize(Lessons.course().size() + Exercises.names().size())
                .allMatch(line -> line.contains(": ok"));
        Files.writeString(
                folder.resolve("mine.md"), "# Mine\n## Page\n```page\nscenario: stallings\nat: first swap\n```\n");
        assertThat(splitswap("lessons", "--check", folder).refusal()).contains("mine.md:3");
        Files.writeString(
                folder.resolve("mine.md"), "# Mine\n## Page\n```page\nscenario: stallings\n```\n![Holes](holes.png)\n");
        assertThat(splitswap("lessons", "--check", folder).refusal())
                .contains("mine.md:6", "the picture holes.png is missing");
        Files.writeString(folder.resolve("holes.png"), "no picture");
        assertThat(splitswap("lessons", "--check", folder).refusal()).contains("is no PNG");
        export("stallings", "holes.png");
        splitswap("lessons", "--check", folder).ok();
        splitswap("worksheet", "pool", "--from", "wikipedia", "--answers", "-o", folder.resolve("w.pdf"))
                .ok();
        assertThat(pdfText(folder.resolve("w.pdf"))).contains("alloc D 67K 128K 256K");
        assertThat(splitswap("worksheet", "tasks", "--from", "wikipedia").refusal())
                .contains("makes a 'pool' worksheet");
    }

    private Path export(Object source, String name, Object... more) {
        splitswap(Stream.concat(
                                Stream.of("export", source, "--device", "model", "-o", folder.resolve(name)),
                                Stream.of(more))
                        .toArray())
                .ok();
        return folder.resolve(name);
    }

    private static String pdfText(Path file) throws IOException {
        try (PDDocument pdf = Loader.loadPDF(file.toFile())) {
            return new PDFTextStripper().getText(pdf);
        }
    }
}
