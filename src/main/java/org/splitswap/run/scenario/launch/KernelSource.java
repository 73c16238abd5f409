package org.splitswap.run.scenario.launch;

import java.nio.file.Path;
import java.util.List;
import org.splitswap.base.Resources;
import org.splitswap.runtime.lang.Source;

/** A file of OpenCL C that a scenario names or holds. Its lines count from the start of its text. */
public sealed interface KernelSource {
    /** The files in {@code kernels/}, without their ending. */
    List<String> BUNDLED = List.of("brute", "busy", "count", "draw", "grid", "polygons");

    String ENDING = ".cl";

    /** What messages call it. */
    String name();

    String text();

    default Source source() {
        return new Source(name(), text());
    }

    /** One of {@link #BUNDLED}. */
    record Bundled(String word) implements KernelSource {
        @Override
        public String name() {
            return word + ENDING;
        }

        @Override
        public String text() {
            return Resources.text("/kernels/" + name());
        }
    }

    /** A file, as it was when the scenario was read. */
    record FromFile(Path file, String text) implements KernelSource {
        @Override
        public String name() {
            return file.toString();
        }
    }

    /** Text that stands in the scenario, or was typed in the window. */
    record Inline(String text) implements KernelSource {
        @Override
        public String name() {
            return "source";
        }
    }
}
