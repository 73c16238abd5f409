package org.splitswap.run.scenario.yaml;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.splitswap.base.BadInputException;

/**
 * Where a scenario's data files lie: beside it.
 *
 * @param mustExist false for the scenario inside a saved run, which opens without them
 */
record DataFolder(Path scenarioFile, boolean mustExist) {
    Path find(String name) {
        try {
            Path file = scenarioFile.resolveSibling(name);
            if (mustExist && !Files.isRegularFile(file)) {
                throw new BadInputException("there is no file " + file);
            }
            return file;
        } catch (InvalidPathException e) {
            if (mustExist) {
                throw new BadInputException("'" + name + "' is not a file name");
            }
            return Path.of(name.replaceAll("[^\\w.-]", "_")); // a name from another system
        }
    }
}
