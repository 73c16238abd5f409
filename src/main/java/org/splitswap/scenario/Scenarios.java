package org.splitswap.scenario;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.splitswap.base.BadInputException;

/** Finds the scenario that a user names. */
public final class Scenarios {
    private Scenarios() {}

    /** A scenario file, or else a bundled example of that name. */
    public static Scenario open(Path name) {
        String text = name.toString().toLowerCase(Locale.ROOT);
        if (!Files.isRegularFile(name) && Examples.names().contains(text)) {
            return Examples.load(text);
        }
        if (text.endsWith(".yaml") || text.endsWith(".yml") || Files.isDirectory(name)) {
            return ScenarioReader.read(name);
        }
        if (Files.exists(name)) {
            throw BadInputException.at(name.toString(), 0, "a scenario's name must end in .yaml or .yml");
        }
        throw BadInputException.at(
                name.toString(), 0, "no such file or example; the examples are " + String.join(", ", Examples.names()));
    }
}
