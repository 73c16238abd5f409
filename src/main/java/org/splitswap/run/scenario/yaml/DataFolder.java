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

    /** A file that is read with the scenario. A saved run holds its text instead, and so never reads one. */
    Path findToRead(String name) {
        if (!mustExist) {
            throw new BadInputException("it names the file " + name + " in place of its text");
        }
        return find(name);
    }

    boolean has(String name) {
        try {
            return Files.isRegularFile(scenarioFile.resolveSibling(name));
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
