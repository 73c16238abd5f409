package org.splitswap.scenario;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.splitswap.base.BadInputException;

/** Finds the scenario that a user names. */
public final class Scenarios {
    private Scenarios() {}

    /** A scenario file, or else a bundled example of that name. */
    public static Scenario open(Path name) {
        String text = name.toString().toLowerCase(Locale.ROOT);
        if (isExample(name)) {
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

    /** The text that a scenario was read from, comments and all, if that still says the same. */
    public static Optional<String> originalText(Scenario scenario) {
        try {
            Path source = Path.of(scenario.source());
            String text = isExample(source) ? Examples.text(scenario.source()) : ScenarioReader.text(source);
            return Optional.of(text)
                    .filter(candidate -> ScenarioReader.parse(candidate, source).equals(scenario));
        } catch (BadInputException | InvalidPathException e) {
            return Optional.empty(); // it was made in the window, or its file has changed
        }
    }

    private static boolean isExample(Path name) {
        return !Files.isRegularFile(name)
                && Examples.names().contains(name.toString().toLowerCase(Locale.ROOT));
    }
}
