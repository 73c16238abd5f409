package org.splitswap.run.scenario.yaml;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.lang.SourceException;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.ScalarNode;

/**
 * A key that holds code: a bundled text's name, a file beside the scenario, or the text itself.
 *
 * @param noun what messages call the code, such as "program"
 * @param ending that of its files
 */
record CodeValue(YamlValue value, String noun, String ending) {
    /** The code, if it stands here and is not only named. */
    Optional<String> text() {
        String key = value.name();
        if (!(value.node() instanceof ScalarNode scalar)) {
            throw value.fault("%s must be a bundled %s's name, a %s file, or '%s: |' with the text indented below it"
                    .formatted(key, noun, ending, key));
        }
        if (joinsLines(scalar)) {
            throw value.fault(
                    "written this way, YAML joins the %s's lines, and a // comment would swallow the next one; write '%s: |' with the text indented below it"
                            .formatted(noun, key));
        }
        String text = scalar.getValue();
        boolean isText = scalar.getScalarStyle() == ScalarStyle.LITERAL
                || text.contains("\n")
                || (text.matches("(?s).*[({].*") && !namesFile(text.strip()));
        return isText ? Optional.of(text) : Optional.empty();
    }

    /** The code that it names. */
    <T> T named(DataFolder folder, List<String> bundled, Function<Path, T> ofFile, Function<String, T> ofBundled) {
        return value.parse(name -> {
            if (namesFile(name)) {
                String bare = name.substring(0, name.length() - ending.length());
                if (bundled.contains(bare) && !folder.has(name)) {
                    throw new BadInputException(
                            "there is no file %s beside the scenario; for the bundled %s, write '%s'"
                                    .formatted(name, noun, bare));
                }
                return ofFile.apply(folder.findToRead(name));
            }
            if (name.matches(".*[./\\\\].*")) {
                throw new BadInputException(
                        "the name of a %s's file must end in %s, and '%s' does not".formatted(noun, ending, name));
            }
            if (!bundled.contains(name.toLowerCase(Locale.ROOT)) && folder.has(name + ending)) {
                throw new BadInputException(
                        "unknown %s '%s'; did you mean the file '%s'?".formatted(noun, name, name + ending));
            }
            return ofBundled.apply(Keywords.match(name, noun, bundled));
        });
    }

    /** A mistake in code that is not in a file of its own, at its line of the scenario. */
    BadInputException placed(SourceException mistake, String text) {
        // Only below a | are the code's lines those of the scenario too.
        boolean lineForLine =
                value.node() instanceof ScalarNode scalar && scalar.getScalarStyle() == ScalarStyle.LITERAL;
        int linesBelow =
                lineForLine ? (int) Math.min(mistake.line(), text.lines().count()) : 0;
        return BadInputException.at(
                value.source(),
                value.line() + linesBelow,
                "%s (line %s, column %s of the %s)"
                        .formatted(mistake.reason(), mistake.line(), mistake.column(), noun));
    }

    /** A file of code, with the same line ends whichever system wrote it. */
    static String textOf(Path file) {
        return Inputs.text(file).replaceAll("\r\n?", "\n");
    }

    private boolean namesFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(ending);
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
