package org.splitswap.show.export.paint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDStream;

/** A PDF content stream in the making: operators, each after its numbers. */
final class PdfContent {
    private final StringBuilder text = new StringBuilder();

    PdfContent put(String operator, double... numbers) {
        for (double number : numbers) {
            text.append(Digits.of(number, 3)).append(' ');
        }
        text.append(operator).append('\n');
        return this;
    }

    PDStream stream(PDDocument document) throws IOException {
        return new PDStream(document, new ByteArrayInputStream(text.toString().getBytes(UTF_8)), COSName.FLATE_DECODE);
    }
}
