package org.splitswap.run.store.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;

/** One JSON object of a stored file. A field that is missing or of the wrong kind is named in the refusal. */
public record Fields(JsonNode json) {
    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static <T> ArrayNode array(Collection<T> items, Function<T, JsonNode> toJson) {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(items.stream().map(toJson).toList());
    }

    public static ArrayNode texts(Collection<String> texts) {
        return array(texts, TextNode::new);
    }

    public String text(String name) {
        return field(name, JsonNode::isTextual).asText();
    }

    public long whole(String name) {
        return field(name, value -> value.isIntegralNumber() && value.canConvertToLong())
                .asLong();
    }

    public int count(String name) {
        return field(name, JsonNode::isInt).asInt();
    }

    public double real(String name) {
        return field(name, JsonNode::isNumber).asDouble();
    }

    public boolean flag(String name) {
        return field(name, JsonNode::isBoolean).asBoolean();
    }

    public <E extends Enum<E>> E word(String name, Class<E> type) {
        return Keywords.parse(text(name), name, type);
    }

    public ByteBuffer bytes(String name) {
        return ByteBuffer.wrap(Base64.getDecoder().decode(text(name)));
    }

    public Fields part(String name) {
        return new Fields(field(name, JsonNode::isObject));
    }

    public Optional<Fields> optional(String name) {
        return json.has(name) ? Optional.of(part(name)) : Optional.empty();
    }

    public <T> List<T> list(String name, Function<Fields, T> reader) {
        return field(name, JsonNode::isArray)
                .valueStream()
                .map(Fields::new)
                .map(reader)
                .toList();
    }

    public List<String> textList(String name) {
        return list(name, item -> item.json().asText());
    }

    /** A list that is left out where it is empty. */
    public <T> List<T> listOrNone(String name, Function<Fields, T> reader) {
        return json.has(name) ? list(name, reader) : List.of();
    }

    public List<Integer> countList(String name) {
        return field(name, value -> value.isArray() && value.valueStream().allMatch(JsonNode::isInt))
                .valueStream()
                .map(JsonNode::asInt)
                .toList();
    }

    private JsonNode field(String name, Predicate<JsonNode> isRight) {
        if (!isRight.test(json.path(name))) {
            throw new BadInputException("'" + name + "' is missing or wrong");
        }
        return json.path(name);
    }
}
