package org.splitswap.run.scenario.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A piece of a YAML file that knows its line. Scalars stay text, so YAML's guesses about types never apply.
 *
 * @param name what messages call it
 * @param notes takes what the user should know about how a value was read
 */
public record YamlValue(String source, String name, Node node, Consumer<String> notes) {
    /** The keys of a mapping, all of them known. */
    public record Section(YamlValue whole, Map<String, YamlValue> values) {
        public Optional<YamlValue> get(String key) {
            return Optional.ofNullable(values.get(key));
        }

        public <T> Optional<T> parse(String key, Function<String, T> parser) {
            return get(key).map(value -> value.parse(parser));
        }

        <T> Optional<T> parseNoting(String key, BiFunction<String, Consumer<String>, T> parser) {
            return get(key).map(value -> value.parseNoting(parser));
        }

        YamlValue require(String key) {
            return get(key).orElseThrow(() -> whole.fault(whole.name + " needs '" + key + "'"));
        }
    }

    public Section section(String... keys) {
        Map<String, YamlValue> values = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                YamlValue keyValue = new YamlValue(source, "a key", entry.getKeyNode(), notes);
                String key = keyValue.parse(text -> Keywords.match(wholeKey(text), "key", List.of(keys)));
                if (values.put(key, new YamlValue(source, key, entry.getValueNode(), notes)) != null) {
                    throw keyValue.fault("'" + key + "' is given twice");
                }
            }
        } else if (!isEmpty()) {
            throw fault("%s must hold keys, each with a colon and a space after it: %s"
                    .formatted(name, String.join(", ", keys)));
        }
        return new Section(this, values);
    }

    /** A mapping whose keys are the user's own names, in which case matters. */
    public Map<String, YamlValue> entries() {
        if (!(node instanceof MappingNode) && !isEmpty()) {
            throw fault(name + " must hold names, each with a colon, a space and its value");
        }
        Map<String, YamlValue> values = new LinkedHashMap<>();
        for (NodeTuple entry : node instanceof MappingNode mapping ? mapping.getValue() : List.<NodeTuple>of()) {
            YamlValue keyValue = new YamlValue(source, "a name", entry.getKeyNode(), notes);
            String key = keyValue.parse(YamlValue::wholeKey);
            if (values.put(key, new YamlValue(source, key, entry.getValueNode(), notes)) != null) {
                throw keyValue.fault("'" + key + "' is given twice");
            }
        }
        return values;
    }

    List<YamlValue> list(String itemName) {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new YamlValue(source, itemName, item, notes))
                    .toList();
        }
        if (isEmpty()) {
            return List.of();
        }
        throw fault(name + " must be a list, with '- ' before each item");
    }

    /** A list, where one plain value stands for a list of itself. */
    public List<YamlValue> listOrOne(String itemName) {
        return node instanceof ScalarNode && !isEmpty() ? List.of(this) : list(itemName);
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    public <T> T parse(Function<String, T> parser) {
        if (!(node instanceof ScalarNode scalar) || isEmpty()) {
            throw fault(name + (isEmpty() ? " needs a value" : " must be one plain value; quote it if it has a colon"));
        }
        return check(() -> parser.apply(scalar.getValue().strip()));
    }

    /** Parses with a parser that may have a note on the value, and gives the note this value's line. */
    <T> T parseNoting(BiFunction<String, Consumer<String>, T> parser) {
        return parse(text -> parser.apply(text, this::note));
    }

    /** Tells the user something about this value, with its line. */
    void note(String note) {
        notes.accept(source + ":" + line() + ": " + note);
    }

    /** Runs something that may refuse its input, and gives the refusal this value's line. */
    <T> T check(Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw e.line() > 0 ? e : fault(e.reason());
        }
    }

    BadInputException fault(String reason) {
        return BadInputException.at(source, line(), reason);
    }

    int line() {
        return node.getStartMark().getLine() + 1;
    }

    private boolean isEmpty() {
        return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
    }

    /** Refuses a key that is a piece of something else. */
    private static String wholeKey(String text) {
        if (text.matches("\\d+ ?\\p{L}*")) {
            throw new BadInputException(
                    "inside braces a comma ends a value; quote the number, or write it like 1_000_000");
        }
        if (text.contains(":")) {
            throw new BadInputException("'" + text + "' needs a space after its colon");
        }
        return text;
    }
}
