package org.splitswap.show.export.paint;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;

class PdfPainterTest {
    private static final int WIDTH = 900;

    @Test
    void fontsAreEmbeddedSubsetsAndNoneIsType3() throws IOException {
        byte[] bytes = pdf(page("alloc A 100K"));
        assertThat(bytes.length).isLessThan(6_000);
        try (PDDocument pdf = Loader.loadPDF(bytes)) {
            PDResources resources = pdf.getPage(0).getResources();
            assertThat(resources.getFontNames()).hasSize(2);
            for (COSName name : resources.getFontNames()) {
                assertThat(resources.getFont(name)).isInstanceOfSatisfying(PDType0Font.class, font -> {
                    assertThat(font.getName()).matches("[A-Z]{6}\\+Inter-(Regular|Bold)");
                    assertThat(font.isEmbedded()).isTrue();
                    assertThat(font.isDamaged()).isFalse();
                });
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"25 µs → (1K) \\ ≈ <b>", "Zoë Łukasz Ωμέγα Жук", "Zoe\u0308", "内存 😀 pool", "שלום"})
    void textCanBeCopiedAndLooksAsOnScreen(String text) throws IOException {
        Page page = page(text);
        try (PDDocument pdf = Loader.loadPDF(pdf(page))) {
            assertThat(Normalizer.normalize(new PDFTextStripper().getText(pdf), Normalizer.Form.NFC)
                            .replace("\u2060", "")
                            .lines())
                    .containsExactlyElementsOf(Collections.nCopies(2, Normalizer.normalize(text, Normalizer.Form.NFC)));
            BufferedImage printed = new PDFRenderer(pdf).renderImage(0);
            BufferedImage painted = RasterPainter.paint(page, WIDTH);
            int inked = 0;
            int different = 0;
            for (int y = 0; y < painted.getHeight(); y++) {
                for (int x = 0; x < WIDTH; x++) {
                    inked += (painted.getRGB(x, y) & 0xff) < 128 ? 1 : 0;
                    different += Math.abs((painted.getRGB(x, y) & 0xff) - (printed.getRGB(x, y) & 0xff)) > 160 ? 1 : 0;
                }
            }
            assertThat(different).isLessThan(inked / 15);
        }
    }

    private static Page page(String text) {
        Sketch sketch = new Sketch();
        sketch.text(text, 10, 50, Shape.Anchor.START, new Typeface(64, false), Palette.LIGHT.text());
        sketch.text(text, 890, 150, Shape.Anchor.END, new Typeface(64, true), Palette.LIGHT.text());
        return Page.plain("A page", sketch.finish(WIDTH, 200), Palette.LIGHT);
    }

    private static byte[] pdf(Page page) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PdfPainter.write(List.of(page), WIDTH, out);
        return out.toByteArray();
    }
}
