package org.splitswap.show.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitswap.show.figure.paper.Legibility.texts;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.store.RunFiles;
import org.splitswap.show.export.paint.Page;
import org.splitswap.show.export.paint.Pixels;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Exportable;
import org.splitswap.show.figure.paper.Poster;

class StyleTest {
    private static final Style BARE = new Style(Palette.LIGHT, 500, Optional.empty(), true);

    @TempDir
    Path folder;

    @Test
    void aBareFigureHasNoTitleLegendOrCaptionAndNoMargin() {
        Poster poster = poster("stallings", View.HISTORY, 3);
        Page page = BARE.page(poster);
        assertThat(texts(page.figure()))
                .contains("A = 128K")
                .doesNotContain(poster.title(), "internal fragmentation")
                .noneMatch(text -> text.startsWith("Step"));
        Pixels pixels = page.pixels(500);
        int[] inked = IntStream.range(0, pixels.argb().capacity())
                .filter(i -> pixels.argb().get(i) >>> 24 > 0)
                .toArray();
        assertThat(IntStream.of(inked).map(i -> i % 500).summaryStatistics()).satisfies(xs -> {
            assertThat(xs.getMin()).isLessThan(3);
            assertThat(xs.getMax()).isGreaterThan(496);
        });
        assertThat(inked[0] / 500).isLessThan(3);
        assertThat(inked[inked.length - 1] / 500).isGreaterThan(pixels.height() - 5);
    }

    @Test
    void onlyAMeasuredOneKeepsItsLabel() {
        Run measured = RunFiles.read(Path.of("lessons/recordings/gpu-two-sets.splitswap"), Progress.NONE)
                .run();
        assertThat(texts(BARE.page(new Poster(View.TIMELINE, viewpoint(measured, 9), Optional.empty()))
                        .figure()))
                .anyMatch(text -> text.startsWith("measured on NVIDIA H200"));
        assertThat(texts(BARE.page(poster("two-sets", View.TIMELINE, 9)).figure()))
                .noneMatch(text -> text.contains("measured") || text.contains("modelled"));
    }

    @Test
    void itsBackgroundIsClearInEveryFormat() throws IOException {
        Poster poster = poster("stallings", View.HISTORY, 3);
        for (Style style : List.of(BARE, new Style(Palette.LIGHT, 500, Optional.empty(), false))) {
            List<BufferedImage> images = new ArrayList<>();
            for (String name : List.of("a.png", "a.gif", "a.pdf", "a.svg", "a.html", "a.tex")) {
                Pictures.write(poster, style, folder.resolve(name));
            }
            images.add(ImageIO.read(folder.resolve("a.png").toFile()));
            images.add(ImageIO.read(folder.resolve("a.gif").toFile()));
            try (PDDocument pdf = Loader.loadPDF(folder.resolve("a.pdf").toFile())) {
                images.add(new PDFRenderer(pdf).renderImage(0, 1, ImageType.ARGB));
            }
            assertThat(images).extracting(image -> image.getRGB(1, 1) >>> 24).containsOnly(style.bare() ? 0 : 255);
            for (String name : List.of("a.svg", "a.html")) {
                assertThat(Files.readString(folder.resolve(name), UTF_8).contains("rx=\"0\" fill=\"#ffffff\""))
                        .isEqualTo(!style.bare());
            }
            assertThat(Files.readString(folder.resolve("a.tex"), UTF_8).contains("\\path[fill=cFFFFFF] (0,0)"))
                    .isEqualTo(!style.bare());
        }
    }

    @Test
    void theBarePicturesOfAWalkShareOneFrame() {
        List<Exportable> walk = List.of(poster("stallings", View.HISTORY, 1), poster("stallings", View.HISTORY, 6));
        assertThat(Pictures.pages(walk, BARE, Progress.NONE).apply(0).frame())
                .isEqualTo(BARE.page(walk.get(1)).frame());
    }

    @ParameterizedTest
    @EnumSource(names = {"SLIDE", "SLIDE_4_3"})
    void theRowsOfASlideStayPutWhenTheCaptionGrows(Style.Preset preset) {
        Run run = Runs.example("stallings");
        List<Exportable> walk = new Walk(true, 1, 7)
                .stops(viewpoint(run, 1)).stream()
                        .<Exportable>map(stop -> new Poster(View.POOL, stop, Optional.empty()))
                        .toList();
        assertThat(walk.stream().map(poster -> poster.figure().height()).distinct())
                .hasSizeGreaterThan(1);

        List<Page> pages = IntStream.range(0, walk.size())
                .mapToObj(Pictures.pages(walk, preset.style(), Progress.NONE))
                .toList();

        assertThat(pages.stream()
                        .flatMap(page -> page.figure().shapes().stream())
                        .filter(shape -> shape instanceof Shape.Text label
                                && label.text().equals("Memory"))
                        .distinct())
                .hasSize(1);
        assertThat(pages)
                .allSatisfy(page ->
                        assertThat(page.heightPixels(1920)).isEqualTo(preset == Style.Preset.SLIDE ? 1080 : 1440));
    }

    @Test
    void aNarrowSlideIsFourByThree() {
        assertThat(Style.Preset.SLIDE_4_3
                        .style()
                        .page(poster("stallings", View.POOL, 3))
                        .heightPixels(1024))
                .isEqualTo(768);
    }

    @Test
    void tooManyOverlaysAreRefusedBeforeAnyIsDrawn() {
        List<Exportable> walk = Collections.nCopies(101, poster("stallings", View.POOL, 1));
        assertThatThrownBy(() -> Pictures.write(walk, List.of(folder.resolve("a.tex")), BARE, Progress.NONE))
                .hasMessageContaining("limit of 100");
        assertThat(folder).isEmptyDirectory();
    }

    private static Poster poster(String example, View view, int step) {
        return new Poster(view, viewpoint(Runs.example(example), step), Optional.empty());
    }

    private static Viewpoint viewpoint(Run run, int step) {
        return new Viewpoint(run, run.cursorAtStep(step), Target.none(), Palette.LIGHT);
    }
}
