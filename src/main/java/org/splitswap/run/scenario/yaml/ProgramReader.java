package org.splitswap.run.scenario.yaml;

import java.nio.file.Path;
import java.util.Locale;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.lang.Highlighter;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.BundledLoops;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.loop.HostLoops;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Reads a pipeline's {@code program}: a bundled loop's name, a {@code .c} file beside the scenario, or the text itself. */
final class ProgramReader {
    static final String ENDING = ".c";

    private ProgramReader() {}

    static LoopSource read(YamlValue value, DataFolder folder) {
        if (!(value.node() instanceof ScalarNode scalar)) {
            throw value.fault(
                    "program must be a bundled program's name, a .c file, or 'program: |' with the text indented below it");
        }
        String text = scalar.getValue();
        if (joinsLines(scalar)) {
            throw value.fault(
                    "written this way, YAML joins the program's lines, and a // comment would swallow the next one; write 'program: |' with the text indented below it");
        }
        return isText(scalar) ? new LoopSource.Inline(text) : value.parse(name -> named(name, folder));
    }

    /** Compiles a program, so that a mistake is found before any run. One in a file keeps its place there. */
    static void check(YamlValue value, LoopSource program, RingSettings ring) {
        try {
            HostLoops.compile(program, ring);
        } catch (SourceException e) {
            if (program instanceof LoopSource.FromFile) {
                throw e;
            }
            // Only below a | are the program's lines those of the scenario too.
            boolean lineForLine =
                    value.node() instanceof ScalarNode scalar && scalar.getScalarStyle() == ScalarStyle.LITERAL;
            int linesBelow = lineForLine
                    ? (int) Math.min(e.line(), program.text().lines().count())
                    : 0;
            throw BadInputException.at(
                    value.source(),
                    value.line() + linesBelow,
                    "%s (line %s, column %s of the program)".formatted(e.reason(), e.line(), e.column()));
        }
    }

    static boolean presents(LoopSource program) {
        String text = program.text();
        return Highlighter.spans(text, HostLoops.library()).stream()
                .anyMatch(span -> span.kind() == Highlighter.Kind.CALL
                        && text.substring(span.start(), span.end()).equals("present"));
    }

    /** A program's file, with the same line ends whichever system wrote it. */
    static LoopSource.FromFile file(Path file) {
        return new LoopSource.FromFile(file, Inputs.text(file).replaceAll("\r\n?", "\n"));
    }

    private static LoopSource named(String name, DataFolder folder) {
        if (namesFile(name)) {
            String bare = name.substring(0, name.length() - ENDING.length());
            if (BundledLoops.names().contains(bare) && !folder.has(name)) {
                throw new BadInputException(
                        "there is no file %s beside the scenario; for the bundled program, write '%s'"
                                .formatted(name, bare));
            }
            return file(folder.findToRead(name));
        }
        if (name.matches(".*[./\\\\].*")) {
            throw new BadInputException("the name of a program's file must end in .c, and '" + name + "' does not");
        }
        if (!BundledLoops.names().contains(name.toLowerCase(Locale.ROOT)) && folder.has(name + ENDING)) {
            throw new BadInputException(
                    "unknown program '%s'; did you mean the file '%s'?".formatted(name, name + ENDING));
        }
        return new LoopSource.Bundled(Keywords.match(name, "program", BundledLoops.names()));
    }

    private static boolean isText(ScalarNode scalar) {
        String text = scalar.getValue();
        return scalar.getScalarStyle() == ScalarStyle.LITERAL
                || text.contains("\n")
                || (text.matches("(?s).*[({].*") && !namesFile(text.strip()));
    }

    private static boolean namesFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(ENDING);
    }

    /** A quoted text that keeps some of its line breaks was written by a YAML library, which knows what it joins. */
    private static boolean joinsLines(ScalarNode scalar) {
        boolean hasSeveralLines =
                scalar.getEndMark().getLine() > scalar.getStartMark().getLine();
        return switch (scalar.getScalarStyle()) {
            case LITERAL -> false;
            case FOLDED -> true;
            case PLAIN -> hasSeveralLines;
            default -> hasSeveralLines && !scalar.getValue().contains("\n");
        };
    }
}
