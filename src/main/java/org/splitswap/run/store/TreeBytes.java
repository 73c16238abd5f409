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
import org.splitswap.run.store.json.Fields;

/**
 * Trees of the saved schema as bytes, for one stream. A text that has been sent before goes by its number. JSON text would
 * be several times as long, and its mapper takes a fifth of a second to load, in each of two processes, at every start.
 */
final class TreeBytes {
    private enum Tag {
        OBJECT,
        ARRAY,
        NEW_TEXT,
        KNOWN_TEXT,
        INT,
        LONG,
        DOUBLE,
        BOOLEAN
    }

    private static final List<Tag> TAGS = List.of(Tag.values());

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<TextNode> texts = new ArrayList<>();

    /** One tree. A stream costs far more for each call than for each byte, so a tree goes through it in one piece. */
    private ByteBuffer piece = ByteBuffer.allocate(1 << 12);

    void write(JsonNode tree, DataOutputStream out) throws IOException {
        piece.clear();
        put(tree);
        out.writeInt(piece.position());
        out.write(piece.array(), 0, piece.position());
    }

    JsonNode read(DataInputStream in) throws IOException {
        int bytes = in.readInt();
        piece.clear();
        in.readFully(withRoom(bytes).array(), 0, bytes);
        return tree();
    }

    private void put(JsonNode tree) {
        if (tree.isObject()) {
            put(Tag.OBJECT, tree.size());
            for (Map.Entry<String, JsonNode> field : tree.properties()) {
                putText(field.getKey());
                put(field.getValue());
            }
        } else if (tree.isArray()) {
            put(Tag.ARRAY, tree.size());
            tree.forEach(this::put);
        } else if (tree.isTextual()) {
            putText(tree.asText());
        } else if (tree.isInt()) {
            put(Tag.INT, tree.intValue());
        } else if (tree.isLong()) {
            put(Tag.LONG, tree.longValue());
        } else if (tree.isDouble()) {
            put(Tag.DOUBLE, Double.doubleToRawLongBits(tree.doubleValue()));
        } else if (tree.isBoolean()) {
            put(Tag.BOOLEAN, tree.booleanValue() ? 1 : 0);
        } else {
            throw new IllegalArgumentException("no event has a field of type " + tree.getNodeType());
        }
    }

    private void putText(String text) {
        Integer known = numbers.get(text);
        if (known != null) {
            put(Tag.KNOWN_TEXT, known);
            return;
        }
        numbers.put(text, numbers.size());
        put(Tag.NEW_TEXT, text.length());
        text.chars().forEach(this::putNumber);
    }

    private void put(Tag tag, long number) {
        withRoom(1).put((byte) tag.ordinal());
        putNumber(number);
    }

    /** Seven bits to a byte, the lowest first. A byte's top bit says that more follow. */
    private void putNumber(long number) {
        ByteBuffer out = withRoom(Long.SIZE / 7 + 1);
        long left = number;
        for (; left >>> 7 != 0; left >>>= 7) {
            out.put((byte) (left | 0x80));
        }
        out.put((byte) left);
    }

    private ByteBuffer withRoom(int bytes) {
        if (piece.remaining() < bytes) {
            piece = ByteBuffer.allocate(2 * piece.capacity() + bytes).put(piece.flip());
        }
        return piece;
    }

    private JsonNode tree() {
        Tag tag = TAGS.get(piece.get());
        long number = number();
        return switch (tag) {
            case OBJECT -> {
                ObjectNode object = Fields.object();
                for (long left = number; left > 0; left--) {
                    object.set(tree().textValue(), tree());
                }
                yield object;
            }
            case ARRAY -> {
                ArrayNode array = JsonNodeFactory.instance.arrayNode();
                for (long left = number; left > 0; left--) {
                    array.add(tree());
                }
                yield array;
            }
            case NEW_TEXT -> newText((int) number);
            case KNOWN_TEXT -> texts.get((int) number);
            case INT -> IntNode.valueOf((int) number);
            case LONG -> new LongNode(number);
            case DOUBLE -> new DoubleNode(Double.longBitsToDouble(number));
            case BOOLEAN -> BooleanNode.valueOf(number == 1);
        };
    }

    private TextNode newText(int length) {
        char[] characters = new char[length];
        for (int i = 0; i < length; i++) {
            characters[i] = (char) number();
        }
        TextNode text = new TextNode(new String(characters));
        texts.add(text);
        return text;
    }

    private long number() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = piece.get();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
