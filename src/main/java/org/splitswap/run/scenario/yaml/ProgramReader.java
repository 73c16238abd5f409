package org.splitswap.run.scenario.yaml;

import java.nio.file.Path;
import org.splitswap.runtime.lang.Highlighter;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.BundledLoops;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.loop.HostLoops;

/** Reads a pipeline's {@code program}: a bundled loop's name, a {@code .c} file beside the scenario, or the text itself. */
final class ProgramReader {
    static final String ENDING = ".c";

    private ProgramReader() {}

    static LoopSource read(YamlValue value, DataFolder folder) {
        CodeValue code = code(value);
        return code.text()
                .<LoopSource>map(LoopSource.Inline::new)
                .orElseGet(() -> code.<LoopSource>named(
                        folder, BundledLoops.names(), ProgramReader::file, LoopSource.Bundled::new));
    }

    /** Compiles a program, so that a mistake is found before any run. One in a file keeps its place there. */
    static void check(YamlValue value, LoopSource program, RingSettings ring) {
        try {
            HostLoops.compile(program, ring);
        } catch (SourceException e) {
            throw program instanceof LoopSource.FromFile ? e : code(value).placed(e, program.text());
        }
    }

    static boolean presents(LoopSource program) {
        String text = program.text();
        return Highlighter.spans(text, HostLoops.library()).stream()
                .anyMatch(span -> span.kind() == Highlighter.Kind.CALL
                        && text.substring(span.start(), span.end()).equals("present"));
    }

    static LoopSource.FromFile file(Path file) {
        return new LoopSource.FromFile(file, CodeValue.textOf(file));
    }

    private static CodeValue code(YamlValue value) {
        return new CodeValue(value, "program", ENDING);
    }
}
