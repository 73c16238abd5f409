package org.splitswap.show.export.paint;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSFloat;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.splitswap.show.figure.draw.Typeface;

/**
 * The glyphs that a PDF uses, as Type 3 fonts: outlines that the document itself defines.
 *
 * <p>PDFBox cannot take a subset of the bundled font, whose outlines are CFF. This way the text looks as it does on
 * screen, in any script, and each glyph says which characters it stands for.
 */
final class PdfFonts {
    /** A Type 3 font has one-byte codes. */
    private static final int CODES = 256;

    private static final int EM = 1000;

    /** One character or, in a script whose characters shape each other, a whole line. */
    private record Glyph(String text, boolean bold) {}

    private final PDDocument document;
    private final Map<Glyph, Integer> numbers = new LinkedHashMap<>();

    PdfFonts(PDDocument document) {
        this.document = document;
    }

    /** Adds the operators that show a text at size 1. */
    void show(String text, boolean bold, PdfContent content) {
        List<String> pieces = Typeface.isBundled(text)
                ? text.codePoints().mapToObj(Character::toString).toList()
                : List.of(text);
        int font = -1;
        for (String piece : pieces) {
            int number = numbers.computeIfAbsent(new Glyph(piece, bold), glyph -> numbers.size());
            if (number / CODES != font) {
                font = number / CODES;
                content.put("/F" + font + " 1 Tf");
            }
            content.put("<%02x> Tj".formatted(number % CODES));
        }
    }

    /** The fonts by the names that {@link #show} used. */
    COSDictionary finish() throws IOException {
        List<Glyph> glyphs = List.copyOf(numbers.keySet());
        COSDictionary fonts = new COSDictionary();
        for (int first = 0; first < glyphs.size(); first += CODES) {
            fonts.setItem("F" + first / CODES, font(glyphs.subList(first, Math.min(glyphs.size(), first + CODES))));
        }
        return fonts;
    }

    private COSDictionary font(List<Glyph> glyphs) throws IOException {
        COSDictionary outlines = new COSDictionary();
        COSArray names = new COSArray(List.of(COSInteger.ZERO));
        COSArray widths = new COSArray();
        PdfContent meanings = new PdfContent()
                .put("/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapType 2 def")
                .put("1 begincodespacerange <00> <ff> endcodespacerange");
        for (int code = 0; code < glyphs.size(); code++) {
            Glyph glyph = glyphs.get(code);
            Typeface face = new Typeface(EM, glyph.bold());
            outlines.setItem("g" + code, outline(face, glyph.text()).stream(document));
            names.add(COSName.getPDFName("g" + code));
            widths.add(new COSFloat((float) face.width(glyph.text())));
            meanings.put("1 beginbfchar <%02x> <%s> endbfchar"
                    .formatted(code, HexFormat.of().formatHex(glyph.text().getBytes(StandardCharsets.UTF_16BE))));
        }
        meanings.put("endcmap CMapName currentdict /CMap defineresource pop end end");
        COSDictionary encoding = new COSDictionary();
        encoding.setItem(COSName.DIFFERENCES, names);
        COSDictionary font = new COSDictionary();
        font.setItem(COSName.TYPE, COSName.FONT);
        font.setItem(COSName.SUBTYPE, COSName.TYPE3);
        font.setItem(COSName.FONT_BBOX, numbers(0, 0, 0, 0));
        font.setItem(COSName.FONT_MATRIX, numbers(1f / EM, 0, 0, 1f / EM, 0, 0));
        font.setInt(COSName.FIRST_CHAR, 0);
        font.setInt(COSName.LAST_CHAR, glyphs.size() - 1);
        font.setItem(COSName.WIDTHS, widths);
        font.setItem(COSName.ENCODING, encoding);
        font.setItem(COSName.CHAR_PROCS, outlines);
        font.setItem(COSName.TO_UNICODE, meanings.stream(document));
        return font;
    }

    private static PdfContent outline(Typeface face, String text) {
        java.awt.Shape outline = AffineTransform.getScaleInstance(1, -1).createTransformedShape(face.outline(text));
        Rectangle box = outline.getBounds();
        PdfContent content = new PdfContent()
                .put("d1", face.width(text), 0, box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
        double[] at = new double[6];
        // Straight pieces within half a thousandth of the type size: finer than a printer's dot.
        for (PathIterator path = outline.getPathIterator(null, 0.5); !path.isDone(); path.next()) {
            switch (path.currentSegment(at)) {
                case PathIterator.SEG_MOVETO -> content.put("m", at[0], at[1]);
                case PathIterator.SEG_LINETO -> content.put("l", at[0], at[1]);
                default -> content.put("h");
            }
        }
        return box.isEmpty() ? content : content.put("f");
    }

    private static COSArray numbers(float... values) {
        COSArray array = new COSArray();
        array.setFloatArray(values);
        return array;
    }
}
