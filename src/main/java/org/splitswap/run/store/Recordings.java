package org.splitswap.run.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.splitswap.base.Resources;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;

/** The runs in {@code lessons/recordings}, which were measured on a real GPU. */
public final class Recordings {
    private static final String FOLDER = "/lessons/recordings/";

    private Recordings() {}

    public static List<String> names() {
        return Resources.text(FOLDER + "index.txt").lines().toList();
    }

    /** The scenario that a recording was made from. */
    public static Scenario scenario(String name) {
        return ScenarioReader.parse(Resources.text(FOLDER + name + ".yaml"), Path.of(name));
    }

    public static SavedRun load(String name) {
        try (InputStream in = new GZIPInputStream(Resources.open(FOLDER + name + RunFiles.ENDING))) {
            return RunFiles.read(in, Path.of(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
