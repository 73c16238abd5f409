package org.splitswap.course.homework.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * An element of XML, with either text or other elements in it. Whatever is put in one stays text.
 *
 * @param attributes names and values in turn
 */
record Xml(String name, List<String> attributes, String text, List<Xml> children) {
    /** What XML 1.0 cannot hold at all, escaped or not. */
    private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n]]");

    static Xml of(String name, Xml... children) {
        return new Xml(name, List.of(), "", List.of(children));
    }

    static Xml text(String name, Object text) {
        return new Xml(name, List.of(), text.toString(), List.of());
    }

    Xml with(String... namesAndValues) {
        return new Xml(name, List.of(namesAndValues), text, children);
    }

    Xml and(Stream<Xml> more) {
        return new Xml(
                name, attributes, text, Stream.concat(children.stream(), more).toList());
    }

    /** Writes a document with this as its root. */
    void write(OutputStream out) throws IOException {
        try {
            XMLStreamWriter xml =
                    XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(new OutputStreamWriter(out, UTF_8));
            xml.writeStartDocument("UTF-8", "1.0");
            write(xml, "\n");
            xml.writeCharacters("\n");
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private void write(XMLStreamWriter xml, String newLine) throws XMLStreamException {
        xml.writeCharacters(newLine);
        xml.writeStartElement(name);
        for (int index = 0; index < attributes.size(); index += 2) {
            xml.writeAttribute(attributes.get(index), allowed(attributes.get(index + 1)));
        }
        xml.writeCharacters(allowed(text));
        for (Xml child : children) {
            child.write(xml, newLine + "  ");
        }
        xml.writeCharacters(children.isEmpty() ? "" : newLine);
        xml.writeEndElement();
    }

    private static String allowed(String text) {
        return FORBIDDEN.matcher(text).replaceAll(" ");
    }
}
