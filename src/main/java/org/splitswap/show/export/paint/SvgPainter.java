package org.splitswap.show.export.paint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Keywords;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;

/** Writes shapes as SVG, with text that stays text. */
public final class SvgPainter implements Shape.Painter {
    /** What XML 1.0 cannot hold at all, escaped or not. */
    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cntrl}\\p{Cs}\\uFFFE\\uFFFF]");

    private final XMLStreamWriter xml;

    private SvgPainter(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static void write(Page page, int width, OutputStream out) throws IOException {
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".getBytes(UTF_8));
        write(page, List.of("width", "" + width, "height", "" + page.heightPixels(width)), out);
    }

    /** For inside a web page, which gives it its size. */
    public static void writeInline(Page page, OutputStream out) throws IOException {
        write(page, List.of(), out);
    }

    private static void write(Page page, List<String> size, OutputStream out) throws IOException {
        Rect frame = page.frame();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartElement("svg");
            xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
            attributes(xml, size);
            // The fonts after Inter are no wider than it, so labels fit wherever Inter is missing.
            attributes(
                    xml,
                    List.of(
                            "viewBox",
                            point(frame.x(), frame.y()) + " " + point(frame.width(), frame.height()),
                            "font-family",
                            "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif",
                            "stroke-linejoin",
                            "round",
                            "fill-rule",
                            "evenodd"));
            SvgPainter painter = new SvgPainter(xml);
            painter.element("title", page.title(), List.of());
            page.paint(painter);
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw writeFailure(e);
        } catch (UncheckedIOException e) {
            throw new IOException(e.getCause());
        }
    }

    @Override
    public void box(Shape.Box box) {
        Rect rect = box.rect();
        painted(
                "rect",
                box.fill(),
                box.pen(),
                "x",
                number(rect.x()),
                "y",
                number(rect.y()),
                "width",
                number(rect.width()),
                "height",
                number(rect.height()),
                "rx",
                number(box.radius()));
    }

    @Override
    public void lines(Shape.Lines lines) {
        StringBuilder path = new StringBuilder();
        lines.trace(
                (x, y) -> path.append('M').append(point(x, y)),
                (x, y) -> path.append('L').append(point(x, y)));
        painted("path", lines.fill(), lines.pen(), "d", path.toString());
    }

    @Override
    public void text(Shape.Text text) {
        element(
                "text",
                text.text(),
                List.of(
                        "x",
                        number(text.x()),
                        "y",
                        number(text.baseline()),
                        "text-anchor",
                        Keywords.of(text.anchor()),
                        "font-size",
                        number(text.face().size()),
                        "font-weight",
                        text.face().bold() ? "bold" : "normal",
                        "fill",
                        text.colour().hex()));
    }

    /** Each dot is a stroke as long as it is wide, which is far shorter to write than a square. */
    @Override
    public void dots(Shape.Dots dots) {
        StringBuilder path = new StringBuilder();
        dots.corners((x, y) -> path.append('M')
                .append(point(x, y + dots.size() / 2))
                .append('h')
                .append(number(dots.size())));
        painted("path", null, Shape.Pen.solid(dots.colour(), dots.size()), "d", path.toString());
    }

    private void painted(String name, @Nullable Colour fill, Shape.@Nullable Pen pen, String... geometry) {
        List<String> all = new ArrayList<>(List.of(geometry));
        all.addAll(List.of("fill", fill == null ? "none" : fill.hex()));
        if (pen != null) {
            all.addAll(List.of("stroke", pen.colour().hex(), "stroke-width", number(pen.width())));
            all.addAll(pen.dashed() ? List.of("stroke-dasharray", number(Shape.Pen.DASH)) : List.of());
        }
        element(name, "", all);
    }

    private void element(String name, String content, List<String> namesAndValues) {
        try {
            xml.writeCharacters("\n");
            xml.writeStartElement(name);
            attributes(xml, namesAndValues);
            xml.writeCharacters(NOT_XML.matcher(content).replaceAll(" "));
            xml.writeEndElement();
        } catch (XMLStreamException e) {
            throw new UncheckedIOException(writeFailure(e));
        }
    }

    private static IOException writeFailure(XMLStreamException failure) {
        return failure.getCause() instanceof IOException cause ? cause : new IOException(failure);
    }

    private static void attributes(XMLStreamWriter xml, List<String> namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.size(); i += 2) {
            xml.writeAttribute(namesAndValues.get(i), namesAndValues.get(i + 1));
        }
    }

    private static String number(double value) {
        return Digits.of(value, 2);
    }

    private static String point(double x, double y) {
        return number(x) + " " + number(y);
    }
}
