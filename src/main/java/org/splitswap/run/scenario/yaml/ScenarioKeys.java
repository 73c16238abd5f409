package org.splitswap.run.scenario.yaml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.AllocatorKind;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Some keys of a scenario, each with a value, that can be set in any scenario. A key is a path such as {@code pool.size}, in
 * which a task goes by its name: {@code tasks.blur.priority}.
 */
public final class ScenarioKeys {
    /** The value that takes a key out of a scenario. */
    private static final String DEFAULT = "default";

    private static final List<String> ALLOCATOR = List.of("pool", "allocator");
    private static final String TASKS = "tasks";
    private static final String NAME = "name";

    private final Map<List<String>, YamlValue> values;

    private ScenarioKeys(Map<List<String>, YamlValue> values) {
        this.values = values;
    }

    /** All the keys of some YAML. */
    public static ScenarioKeys parse(String text, String source) {
        Map<List<String>, YamlValue> values = new LinkedHashMap<>();
        YamlValue root = Yamls.parse(text, source, 0, "list of settings");
        root.entries().forEach((key, value) -> collect(List.of(key), value, values));
        return new ScenarioKeys(values);
    }

    private static void collect(List<String> path, YamlValue value, Map<List<String>, YamlValue> values) {
        if (path.equals(List.of(TASKS))) {
            for (YamlValue task : value.list("a task")) {
                YamlValue name = task.entries().get(NAME);
                if (name == null) {
                    throw task.fault("a task needs 'name'");
                }
                task.entries().forEach((key, own) -> {
                    if (!key.equals(NAME)) {
                        values.put(List.of(TASKS, name.parse(typed -> typed), key), own);
                    }
                });
            }
        } else if (value.isMapping() && path.size() < 3) {
            value.entries()
                    .forEach((key, inner) ->
                            collect(Stream.concat(path.stream(), Stream.of(key)).toList(), inner, values));
        } else {
            values.put(path, value);
        }
    }

    public List<List<String>> paths() {
        return List.copyOf(values.keySet());
    }

    /** The same values under the paths that are allowed. The end of a path stands for all of it, if no other ends so. Any other key is refused. */
    public ScenarioKeys among(List<List<String>> allowed) {
        Map<List<String>, YamlValue> known = new LinkedHashMap<>();
        values.forEach((path, value) -> {
            String typed = "." + String.join(".", path).toLowerCase(Locale.ROOT);
            List<List<String>> meant = allowed.stream()
                    .filter(one -> ("." + String.join(".", one))
                            .toLowerCase(Locale.ROOT)
                            .endsWith(typed))
                    .toList();
            if (meant.size() != 1) {
                throw value.fault("'%s' is not one of the settings that may change: %s"
                        .formatted(
                                String.join(".", path),
                                allowed.stream()
                                        .map(one -> String.join(".", one))
                                        .collect(Collectors.joining(", "))));
            }
            if (known.put(meant.get(0), value) != null) {
                throw value.fault("'" + String.join(".", meant.get(0)) + "' is given twice");
            }
        });
        return new ScenarioKeys(known);
    }

    public ScenarioKeys without(Predicate<List<String>> unwanted) {
        Map<List<String>, YamlValue> rest = new LinkedHashMap<>(values);
        rest.keySet().removeIf(unwanted);
        return new ScenarioKeys(rest);
    }

    /** The values that these keys have in a scenario, as YAML, each under its path with dots. */
    public Map<String, String> valuesIn(Scenario scenario) {
        ScenarioKeys all = parse(ScenarioWriter.write(scenario), scenario.source());
        Map<String, String> found = new LinkedHashMap<>();
        values.keySet()
                .forEach(path -> found.put(
                        String.join(".", path),
                        Optional.ofNullable(all.values.get(path))
                                .map(ScenarioKeys::text)
                                .orElse(path.equals(ALLOCATOR) ? AllocatorKind.BUDDY.word() : DEFAULT)));
        return found;
    }

    /** As text for {@link #parse}. A blank value stands for the default. */
    public static String write(Map<String, String> values) {
        return values.entrySet().stream()
                .map(entry -> ScenarioWriter.quoted(entry.getKey()) + ": "
                        + (entry.getValue().isBlank() ? DEFAULT : entry.getValue()) + "\n")
                .collect(Collectors.joining());
    }

    private static String text(YamlValue value) {
        if (value.isMapping()) {
            return value.entries().entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + text(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return value.node() instanceof ScalarNode scalar
                ? scalar.getValue().matches("[\\w%.-]+") ? scalar.getValue() : ScenarioWriter.quoted(scalar.getValue())
                : value.list("a value").stream()
                        .map(ScenarioKeys::text)
                        .toList()
                        .toString();
    }

    /** A scenario with these values. Its own keys that do not apply to a new allocator are left aside. A refusal has the line of a value. */
    public Scenario setIn(Scenario given) {
        if (values.isEmpty()) {
            return given;
        }
        Scenario base = Optional.ofNullable(values.get(ALLOCATOR))
                .map(value -> given.withPool(given.pool()
                        .withAllocator(isDefault(value) ? AllocatorKind.BUDDY : value.parse(AllocatorKind::parse))))
                .orElse(given);
        // The scenario's own text goes below the values, so that a line tells which of the two a refusal is about.
        YamlValue first = values.values().iterator().next();
        int lastLine = values.values().stream()
                .mapToInt(value -> value.node().getEndMark().getLine() + 1)
                .max()
                .orElseThrow();
        YamlValue root = Yamls.parse(
                ScenarioWriter.write(ScenarioWriter.withProgramText(base)), first.source(), lastLine, "scenario");
        values.forEach((path, value) -> set((MappingNode) root.node(), path, value));
        try {
            return ScenarioReader.readSaved(root, Path.of(given.source()));
        } catch (BadInputException e) {
            throw e.line() > lastLine || e.line() == 0 ? first.fault(e.reason()) : e;
        }
    }

    private static void set(MappingNode mapping, List<String> path, YamlValue value) {
        String key = path.get(0);
        Optional<NodeTuple> old = entry(mapping, key);
        if (key.equals(TASKS)) {
            MappingNode task = old.stream()
                    .flatMap(tasks -> ((SequenceNode) tasks.getValueNode()).getValue().stream())
                    .map(MappingNode.class::cast)
                    .filter(one -> entry(one, NAME)
                            .filter(name -> isText(name.getValueNode(), path.get(1)))
                            .isPresent())
                    .findFirst()
                    .orElseThrow(() -> value.fault("there is no task '" + path.get(1) + "'"));
            set(task, path.subList(2, path.size()), value);
            return;
        }
        Node place = value.node();
        Node node = place;
        if (path.size() > 1) {
            MappingNode inner = old.map(NodeTuple::getValueNode).orElse(null) instanceof MappingNode there
                    ? there
                    : new MappingNode(
                            Tag.MAP,
                            true,
                            new ArrayList<>(),
                            place.getStartMark(),
                            place.getEndMark(),
                            DumperOptions.FlowStyle.FLOW);
            set(inner, path.subList(1, path.size()), value);
            node = inner;
        }
        old.ifPresent(mapping.getValue()::remove);
        if (path.size() > 1 ? !((MappingNode) node).getValue().isEmpty() : !isDefault(value)) {
            mapping.getValue()
                    .add(new NodeTuple(
                            new ScalarNode(
                                    Tag.STR,
                                    key,
                                    place.getStartMark(),
                                    place.getEndMark(),
                                    DumperOptions.ScalarStyle.PLAIN),
                            node));
        }
    }

    private static Optional<NodeTuple> entry(MappingNode mapping, String key) {
        return mapping.getValue().stream()
                .filter(entry -> isText(entry.getKeyNode(), key))
                .findFirst();
    }

    private static boolean isDefault(YamlValue value) {
        return isText(value.node(), DEFAULT);
    }

    private static boolean isText(Node node, String text) {
        return node instanceof ScalarNode scalar && scalar.getValue().equals(text);
    }
}
