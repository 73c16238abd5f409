package org.splitswap.course.lesson;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.ThematicBreak;
import org.splitswap.base.BadInputException;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.YamlValue;

/** Reads and checks a lesson's Markdown. Every refusal names its file, line and cause. */
final class LessonReader {
    private static final Pattern FENCE = Pattern.compile("(?i)(?:ya?ml\\s+)?(scenario|page|lesson)(?:\\s+(.+))?");

    private final Path file;
    private final String source;
    private final LessonSources sources;
    private final List<Section> sections = new ArrayList<>();

    private LessonReader(Path file) {
        this.file = file;
        source = file.toString();
        sources = new LessonSources(file);
    }

    static Lesson parse(String text, Path file) {
        return Markdown.read(text, file, new LessonReader(file)::lesson);
    }

    /** What a list of lessons needs, found without reading any scenario. */
    static LessonOutline outline(String text, Path file) {
        return Markdown.read(text, file, blocks -> new LessonReader(file).outline(blocks));
    }

    private Lesson lesson(List<Node> blocks) {
        LessonOutline outline = outline(blocks);
        Section opening = sections.get(0);
        int number = 0;
        for (Node block : blocks) {
            number += number + 1 < sections.size() && sections.get(number + 1).line == Markdown.line(block) ? 1 : 0;
            Matcher fence = fence(block);
            if (fence.matches() && fence.group(1).equalsIgnoreCase("scenario")) {
                define(
                        (FencedCodeBlock) block,
                        Objects.requireNonNullElse(fence.group(2), "the scenario at line " + Markdown.line(block)),
                        sections.get(number));
            }
        }
        PageReader reader = new PageReader(file, sources, opening.scenario);
        List<LessonPage> pages = sections.stream().skip(1).map(reader::read).toList();
        Prose goal = sources.requireQuoted(
                Markdown.prose(Stream.concat(opening.text.stream(), opening.afterwards.stream()), file));
        return new Lesson(source, outline.id(), outline.title(), goal, pages, sources.all());
    }

    private LessonOutline outline(List<Node> blocks) {
        if (blocks.isEmpty() || !(blocks.get(0) instanceof Heading title) || title.getLevel() != 1) {
            throw BadInputException.at(source, 1, "a lesson starts with its title, such as '# Merging'");
        }
        Section opening = new Section(Markdown.words(title), 1);
        sections.add(opening);
        blocks.stream().skip(1).forEach(this::sort);
        if (sections.size() == 1) {
            throw BadInputException.at(
                    source, 1, "a lesson needs pages, each under a heading such as '## The first split'");
        }
        YamlValue.Section keys = opening.keys(source, "lesson", "id", "summary");
        return new LessonOutline(
                file,
                keys.parse("id", String::strip).orElse(opening.title),
                opening.title,
                keys.parse("summary", String::strip).orElse(""));
    }

    private static Matcher fence(Node block) {
        return FENCE.matcher(
                block instanceof FencedCodeBlock fenced ? fenced.getInfo().strip() : "");
    }

    private void sort(Node block) {
        Section section = sections.get(sections.size() - 1);
        Matcher fence = fence(block);
        // Markdown takes a paragraph with "---" right below it for a heading. In a page with keys, it is the divider.
        boolean underlined = block instanceof Heading heading
                && heading.getLevel() == 2
                && block.getSourceSpans().size() > 1
                && section.keys
                        .filter(keys ->
                                keys.getLiteral().toLowerCase(Locale.ROOT).contains("predict"))
                        .isPresent()
                && !section.divided;
        if (block instanceof Heading heading && heading.getLevel() <= 2 && !underlined) {
            sections.add(new Section(Markdown.words(block), Markdown.line(block)));
        } else if (block instanceof ThematicBreak) {
            section.divided = true;
        } else if (!fence.matches()) {
            (section.divided ? section.afterwards : section.text).add(block);
            section.divided |= underlined;
        } else if (!fence.group(1).equalsIgnoreCase("scenario")) {
            takeKeys((FencedCodeBlock) block, fence.group(1).equalsIgnoreCase("page"), section);
        }
    }

    private void takeKeys(FencedCodeBlock block, boolean ofPage, Section section) {
        if (ofPage == (sections.size() == 1)) {
            throw BadInputException.at(
                    source,
                    Markdown.line(block),
                    ofPage
                            ? "a page block belongs under a '## ' heading"
                            : "a lesson block belongs above the first page");
        }
        if (section.keys.isPresent()) {
            throw BadInputException.at(
                    source,
                    Markdown.line(block),
                    ofPage
                            ? "a page has only one page block; start another page with '## '"
                            : "a lesson has only one lesson block");
        }
        section.keys = Optional.of(block);
    }

    private void define(FencedCodeBlock block, String name, Section section) {
        Scenario read = ScenarioReader.parse(block.getLiteral(), file, Markdown.line(block));
        boolean untitled = String.valueOf(file.getFileName()).startsWith(read.title());
        Lesson.onLine(source, Markdown.line(block), () -> {
            sources.define(name, untitled ? read.withTitle(sections.get(0).title) : read);
            return name;
        });
        section.scenario = section.scenario.or(() -> Optional.of(name));
    }
}
