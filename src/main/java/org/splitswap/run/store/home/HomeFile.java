package org.splitswap.run.store.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.JsonTokenId;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.WholeFile;
import org.splitswap.run.store.json.Fields;

/**
 * A small JSON file in the user's own folder. No failure here stops the program: a file that cannot be read is set
 * aside under another name, and the user is told.
 */
public record HomeFile<T>(
        Path file, T empty, Function<Fields, T> reader, Function<T, ObjectNode> writer, Consumer<String> warnings) {
    private static final int VERSION = 1;

    /** What the file holds; nothing if it is there, and can be neither read nor set aside. */
    Optional<T> read() {
        if (!Files.exists(file)) {
            return Optional.of(empty);
        }
        byte[] content;
        try {
            content = Files.readAllBytes(file);
        } catch (IOException e) {
            return leaveAlone("cannot be read (" + BadInputException.of(file, e).reason() + ")");
        }
        try (JsonParser parser = new JsonFactory().createParser(content)) {
            parser.nextToken();
            Fields fields = new Fields(tree(parser));
            return fields.count("version") == VERSION
                    ? Optional.of(reader.apply(fields))
                    : setAside("is from a newer SplitSwap");
        } catch (IOException | BadInputException e) {
            return setAside("is damaged");
        }
    }

    /** Says whether it could. */
    boolean write(T value) {
        String json = Fields.object()
                .put("version", VERSION)
                .setAll(writer.apply(value))
                .toPrettyString();
        // UTF-8 has no bytes for half a surrogate pair, which is what cutting a text short can leave.
        String whole = Pattern.compile("\\p{Cs}")
                .matcher(json)
                .replaceAll(half ->
                        "\\\\u" + HexFormat.of().toHexDigits(half.group().charAt(0)));
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            WholeFile.write(file, out -> out.write(whole.getBytes(UTF_8)));
            return true;
        } catch (IOException | BadInputException e) {
            warnings.accept(file + " cannot be written, so changes will not outlast this window.");
            return false;
        }
    }

    /** What an {@code ObjectMapper} would read. Loading one takes a fifth of a second, at every start. */
    private static JsonNode tree(JsonParser parser) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            ObjectNode object = Fields.object();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                object.set(key, tree(parser));
            }
            return object;
        }
        if (parser.isExpectedStartArrayToken()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(tree(parser));
            }
            return array;
        }
        return switch (parser.currentTokenId()) {
            case JsonTokenId.ID_STRING -> new TextNode(parser.getText());
            case JsonTokenId.ID_NUMBER_INT -> new IntNode(parser.getIntValue());
            case JsonTokenId.ID_NUMBER_FLOAT -> new DoubleNode(parser.getDoubleValue());
            case JsonTokenId.ID_TRUE, JsonTokenId.ID_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
            default -> NullNode.getInstance();
        };
    }

    private Optional<T> setAside(String why) {
        Path aside = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> Path.of(file + ".unread-" + n))
                .filter(name -> !Files.exists(name))
                .findFirst()
                .orElseThrow();
        try {
            Files.move(file, aside);
            warnings.accept("%s %s, so it starts afresh. The old file is kept as %s."
                    .formatted(file.getFileName(), why, aside));
            return Optional.of(empty);
        } catch (IOException e) {
            return leaveAlone(why);
        }
    }

    private Optional<T> leaveAlone(String why) {
        warnings.accept("%s %s. It is left as it is, so changes may not outlast this window.".formatted(file, why));
        return Optional.empty();
    }
}
