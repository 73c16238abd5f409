package org.splitswap.run.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Trees of the saved schema as bytes, for one stream. A text that has been sent before goes by its number. JSON text would
 * be several times as long, and its mapper takes a fifth of a second to load, in each of two processes, at every start.
 */
final class TreeBytes {
    private enum Tag {
        OBJECT,
        ARRAY,
        TEXT,
        INT,
        LONG,
        DOUBLE,
        BOOLEAN
    }

    private static final List<Tag> TAGS = List.of(Tag.values());

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> texts = new ArrayList<>();

    void write(JsonNode tree, DataOutputStream out) throws IOException {
        if (tree.isObject()) {
            tag(Tag.OBJECT, out).writeInt(tree.size());
            for (Map.Entry<String, JsonNode> field : tree.properties()) {
                write(field.getKey(), out);
                write(field.getValue(), out);
            }
        } else if (tree.isArray()) {
            tag(Tag.ARRAY, out).writeInt(tree.size());
            for (JsonNode item : tree) {
                write(item, out);
            }
        } else if (tree.isTextual()) {
            write(tree.asText(), tag(Tag.TEXT, out));
        } else if (tree.isInt()) {
            tag(Tag.INT, out).writeInt(tree.intValue());
        } else if (tree.isLong()) {
            tag(Tag.LONG, out).writeLong(tree.longValue());
        } else if (tree.isDouble()) {
            tag(Tag.DOUBLE, out).writeDouble(tree.doubleValue());
        } else if (tree.isBoolean()) {
            tag(Tag.BOOLEAN, out).writeBoolean(tree.booleanValue());
        } else {
            throw new IllegalArgumentException("no event has a field of type " + tree.getNodeType());
        }
    }

    JsonNode read(DataInputStream in) throws IOException {
        return switch (TAGS.get(in.readByte())) {
            case OBJECT -> {
                ObjectNode object = Fields.object();
                for (int left = in.readInt(); left > 0; left--) {
                    object.set(text(in), read(in));
                }
                yield object;
            }
            case ARRAY -> {
                ArrayNode array = JsonNodeFactory.instance.arrayNode();
                for (int left = in.readInt(); left > 0; left--) {
                    array.add(read(in));
                }
                yield array;
            }
            case TEXT -> new TextNode(text(in));
            case INT -> new IntNode(in.readInt());
            case LONG -> new LongNode(in.readLong());
            case DOUBLE -> new DoubleNode(in.readDouble());
            case BOOLEAN -> BooleanNode.valueOf(in.readBoolean());
        };
    }

    private static DataOutputStream tag(Tag tag, DataOutputStream out) throws IOException {
        out.writeByte(tag.ordinal());
        return out;
    }

    private void write(String text, DataOutputStream out) throws IOException {
        Integer known = numbers.putIfAbsent(text, numbers.size());
        out.writeInt(known == null ? -1 - text.length() : known);
        if (known == null) {
            out.writeChars(text);
        }
    }

    private String text(DataInputStream in) throws IOException {
        int number = in.readInt();
        if (number >= 0) {
            return texts.get(number);
        }
        byte[] characters = new byte[(-1 - number) * Character.BYTES];
        in.readFully(characters);
        texts.add(ByteBuffer.wrap(characters).asCharBuffer().toString());
        return texts.get(texts.size() - 1);
    }
}
