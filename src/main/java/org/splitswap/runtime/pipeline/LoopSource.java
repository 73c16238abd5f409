package org.splitswap.runtime.pipeline;

import java.nio.file.Path;

/** A host loop that a scenario names or holds. Its lines count from the start of its text. */
public sealed interface LoopSource {
    /** What messages call it. */
    String name();

    String text();

    /** One of {@link BundledLoops#names}. */
    record Bundled(String name) implements LoopSource {
        @Override
        public String text() {
            return BundledLoops.text(name);
        }
    }

    /** A {@code .c} file, as it was when the scenario was read. */
    record FromFile(Path file, String text) implements LoopSource {
        @Override
        public String name() {
            return file.toString();
        }
    }

    /** Text that stands in the scenario, or was typed in the window. */
    record Inline(String text) implements LoopSource {
        @Override
        public String name() {
            return "program";
        }
    }
}
