package org.splitswap.show.export.paint;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSFloat;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.splitswap.show.figure.draw.Typeface;

/** The fonts of a PDF. Each is embedded with only the glyphs that are used, and says which characters they stand for. */
final class PdfFonts {
    /** A glyph nearer than this to where the one before it ends needs no place of its own, in thousandths of the size. */
    private static final double IN_PLACE = 0.5;

    /** The flag of a font whose glyphs are not just the standard Latin ones. */
    private static final int SYMBOLIC = 4;

    private static final HexFormat HEX = HexFormat.of();

    private final PDDocument document;

    /** Each font's glyphs by its name, numbered from 1 as they are first used. */
    private final Map<String, Map<Glyph, Integer>> fonts = new LinkedHashMap<>();

    PdfFonts(PDDocument document) {
        this.document = document;
    }

    /** Adds the operators that show a text at size 1. */
    void show(String text, boolean bold, PdfContent content) {
        List<Glyph.Placed> line = Glyph.layOut(text, bold);
        if (line.isEmpty()) {
            return;
        }
        String name = (Typeface.isBundled(text) ? "Inter" : "SansSerif") + (bold ? "-Bold" : "-Regular");
        Map<Glyph, Integer> numbers = fonts.computeIfAbsent(name, absent -> new LinkedHashMap<>());
        StringBuilder shown = new StringBuilder("/" + name + " 1 Tf [<");
        double x = 0;
        double y = 0;
        for (Glyph.Placed placed : line) {
            if (placed.y() != y) {
                y = placed.y();
                shown.append(">] TJ ").append(Digits.of(y / Glyph.EM, 3)).append(" Ts [<");
            }
            if (Math.abs(placed.x() - x) > IN_PLACE) {
                shown.append('>').append(Digits.of(x - placed.x(), 1)).append('<');
                x = placed.x();
            }
            shown.append(HEX.toHexDigits(numbers.computeIfAbsent(placed.glyph(), glyph -> numbers.size() + 1)
                    .shortValue()));
            x += placed.glyph().width();
        }
        content.put(shown + (y == 0 ? ">] TJ" : ">] TJ 0 Ts"));
    }

    /** The fonts by the names that {@link #show} used. */
    COSDictionary finish() throws IOException {
        COSDictionary all = new COSDictionary();
        for (Map.Entry<String, Map<Glyph, Integer>> font : fonts.entrySet()) {
            List<Glyph> glyphs = List.copyOf(font.getValue().keySet());
            all.setItem(font.getKey(), font(tag(glyphs) + "+" + font.getKey(), glyphs));
        }
        return all;
    }

    /** Six capitals before a name mark a subset, and tell it from another when documents are merged. */
    private static String tag(List<Glyph> glyphs) {
        return new Random(glyphs.stream().map(Glyph::text).toList().hashCode())
                .ints(6, 'A', 'Z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private COSDictionary font(String name, List<Glyph> glyphs) throws IOException {
        COSDictionary ordering = new COSDictionary();
        ordering.setString(COSName.REGISTRY, "Adobe");
        ordering.setString(COSName.ORDERING, "Identity");
        ordering.setInt(COSName.SUPPLEMENT, 0);
        COSArray widths = new COSArray(glyphs.stream()
                .map(glyph -> new COSFloat((float) glyph.width()))
                .toList());
        COSDictionary outlines = named(COSName.CID_FONT_TYPE0, name);
        outlines.setItem(COSName.CIDSYSTEMINFO, ordering);
        outlines.setItem(COSName.FONT_DESC, descriptor(name, glyphs));
        outlines.setItem(COSName.W, new COSArray(List.of(COSInteger.ONE, widths)));
        COSDictionary font = named(COSName.TYPE0, name);
        font.setItem(COSName.ENCODING, COSName.IDENTITY_H);
        font.setItem(COSName.DESCENDANT_FONTS, new COSArray(List.of(outlines)));
        font.setItem(COSName.TO_UNICODE, meanings(glyphs).stream(document));
        return font;
    }

    private static COSDictionary named(COSName kind, String name) {
        COSDictionary font = new COSDictionary();
        font.setItem(COSName.TYPE, COSName.FONT);
        font.setItem(COSName.SUBTYPE, kind);
        font.setName(COSName.BASE_FONT, name);
        return font;
    }

    /** The heights are Inter's. A viewer needs them only to mark a selection. */
    private COSDictionary descriptor(String name, List<Glyph> glyphs) throws IOException {
        byte[] bytes = CompactFont.of(name, glyphs.stream().map(Glyph::program).toList());
        PDStream file = new PDStream(document, new ByteArrayInputStream(bytes), COSName.FLATE_DECODE);
        file.getCOSObject().setName(COSName.SUBTYPE, "CIDFontType0C");
        COSDictionary descriptor = new COSDictionary();
        descriptor.setItem(COSName.TYPE, COSName.FONT_DESC);
        descriptor.setName(COSName.FONT_NAME, name);
        descriptor.setInt(COSName.FLAGS, SYMBOLIC);
        descriptor.setItem(COSName.FONT_BBOX, COSArray.ofCOSIntegers(CompactFont.BOX));
        descriptor.setInt(COSName.ITALIC_ANGLE, 0);
        descriptor.setInt(COSName.ASCENT, 969);
        descriptor.setInt(COSName.DESCENT, -241);
        descriptor.setInt(COSName.CAP_HEIGHT, 728);
        descriptor.setInt(COSName.STEM_V, name.endsWith("Bold") ? 150 : 90);
        descriptor.setItem(COSName.FONT_FILE3, file);
        return descriptor;
    }

    private static PdfContent meanings(List<Glyph> glyphs) {
        PdfContent meanings = new PdfContent()
                .put("/CIDInit /ProcSet findresource begin 12 dict begin begincmap")
                .put("/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def")
                .put("/CMapName /Adobe-Identity-UCS def /CMapType 2 def")
                .put("1 begincodespacerange <0000> <ffff> endcodespacerange");
        for (int index = 0; index < glyphs.size(); index++) {
            // A viewer would guess at a glyph with no meaning, so that gets a character with no width.
            String text = glyphs.get(index).text().isEmpty()
                    ? "\u2060"
                    : glyphs.get(index).text();
            meanings.put("1 beginbfchar <%s> <%s> endbfchar"
                    .formatted(
                            HEX.toHexDigits((short) (index + 1)),
                            HEX.formatHex(text.getBytes(StandardCharsets.UTF_16BE))));
        }
        return meanings.put("endcmap CMapName currentdict /CMap defineresource pop end end");
    }
}
