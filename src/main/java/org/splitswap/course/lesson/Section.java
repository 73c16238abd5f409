package org.splitswap.course.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.splitswap.run.scenario.yaml.YamlValue;
import org.splitswap.run.scenario.yaml.Yamls;

/** The blocks under one heading of a lesson, sorted by their purpose. */
final class Section {
    final String title;
    final int line;
    final List<Node> text = new ArrayList<>();
    final List<Node> afterwards = new ArrayList<>();
    Optional<FencedCodeBlock> keys = Optional.empty();
    Optional<String> scenario = Optional.empty();
    boolean divided;

    Section(String title, int line) {
        this.title = title;
        this.line = line;
    }

    int keysLine() {
        return keys.map(Markdown::line).orElse(line);
    }

    YamlValue.Section keys(String source, String block, String... known) {
        return Yamls.parse(
                        keys.map(FencedCodeBlock::getLiteral)
                                .filter(yaml -> !yaml.isBlank())
                                .orElse("{}"),
                        source,
                        keysLine(),
                        block)
                .section(known);
    }
}
