package org.splitswap.run.scenario.yaml;

import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns YAML text into a {@link YamlValue}, and YAML's complaints into ours. */
public final class Yamls {
    private static final Pattern HOST_LOOP = Pattern.compile("\\bvoid\\s+host\\b");

    private static final Pattern KERNEL = Pattern.compile("kernel\\s+void\\b");

    private Yamls() {}

    /** Reads a text that has so many lines of its file above it. Messages call it by {@code noun}. */
    public static YamlValue parse(String text, String source, int linesAbove, String noun) {
        return parse(text, source, linesAbove, noun, note -> {});
    }

    static YamlValue parse(String text, String source, int linesAbove, String noun, Consumer<String> notes) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit((int) Limits.SCENARIO_BYTES);
        try {
            // Text that was copied from a web page has no-break spaces, which YAML takes for letters.
            Node root = new Composer(
                            new BoundedYaml("\n".repeat(linesAbove) + text.replace('\u00a0', ' '), source, options),
                            new Resolver(),
                            options)
                    .getSingleNode();
            if (root == null) {
                throw BadInputException.at(source, linesAbove + 1, "the " + noun + " is empty");
            }
            return new YamlValue(source, "a " + noun, root, notes);
        } catch (MarkedYAMLException e) {
            // What was left open, such as a quote, lies at the context; anything else lies at the problem.
            boolean leftOpen = e.getContextMark() != null
                    && String.valueOf(e.getContext()).matches(".*(quoted|flow|simple key).*");
            Mark mark = leftOpen ? e.getContextMark() : e.getProblemMark();
            String problem = String.valueOf(e.getProblem());
            String codeKey = HOST_LOOP.matcher(text).find()
                    ? "program"
                    : KERNEL.matcher(text).find() ? "source" : "";
            boolean strayCode = problem.matches(".*(expected ':'|<block end>).*") && !codeKey.isEmpty();
            throw BadInputException.at(
                    source,
                    mark == null ? 0 : mark.getLine() + 1,
                    explain(problem)
                            + (strayCode
                                    ? "; a program's lines go below '%s: |', each indented further than that key"
                                            .formatted(codeKey)
                                    : ""));
        } catch (YAMLException e) {

            throw BadInputException.at(
                    source,
                    0,
                    e instanceof ReaderException
                            ? "it has control characters; save it as plain UTF-8 text"
                            : explain(String.valueOf(e.getMessage())));
        }
    }

    private static String explain(String problem) {
        if (problem.contains("Nesting Depth")) {
            return "its lists or keys are nested too deeply";
        }
        if (problem.contains("TAB")) {
            return "YAML does not allow tabs here; use spaces";
        }
        if (problem.contains("mapping values are not allowed")) {
            return "this colon is out of place; check the indentation, and quote any text that has a colon in it";
        }
        if (problem.contains("'`'")) {
            return "YAML does not allow a backquote here; remove any ``` lines round the scenario";
        }
        if (problem.contains("<block end>")) {
            return "this line is not indented like the ones that it belongs with";
        }
        return "this is not valid YAML: " + problem;
    }
}
