package org.splitswap.run.scenario.yaml;

import java.nio.file.Path;
import java.util.List;
import org.splitswap.base.Resources;
import org.splitswap.run.scenario.Scenario;

/** The scenarios in {@code lessons/examples}. */
public final class Examples {
    /** The one that the window opens on. */
    public static final String OPENING = "double-buffering";

    private static final String FOLDER = "/lessons/examples/";

    /** Some examples under one heading. */
    public record Group(String heading, List<String> names) {}

    private Examples() {}

    /** Each line of the index is a heading, a colon and some names. */
    public static List<Group> groups() {
        return Resources.text(FOLDER + "index.txt")
                .lines()
                .map(line -> line.split(": ", 2))
                .map(parts -> new Group(parts[0], List.of(parts[1].split(" ", -1))))
                .toList();
    }

    public static List<String> names() {
        return groups().stream().flatMap(group -> group.names().stream()).toList();
    }

    public static Scenario load(String name) {
        return ScenarioReader.parse(text(name), Path.of(name));
    }

    static String text(String name) {
        return Resources.text(FOLDER + name + ".yaml");
    }
}
