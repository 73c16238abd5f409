package org.splitswap.course.lesson;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.ThematicBreak;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Prediction;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.YamlValue;
import org.splitswap.run.scenario.yaml.Yamls;
import org.splitswap.run.store.Recordings;

/** Reads and checks a lesson's Markdown. Every refusal names its file, line and cause. */
final class LessonReader {
    private static final Pattern FENCE = Pattern.compile("(?i)(?:ya?ml\\s+)?(scenario|page)(?:\\s+(.+))?");

    /** The blocks under one heading, sorted by their purpose. */
    private static final class Section {
        final String title;
        final int line;
        final List<Prose.Paragraph> text = new ArrayList<>();
        final List<Prose.Paragraph> afterwards = new ArrayList<>();
        Optional<FencedCodeBlock> keys = Optional.empty();
        Optional<String> scenario = Optional.empty();
        boolean divided;

        Section(String title, int line) {
            this.title = title;
            this.line = line;
        }
    }

    private final Path file;
    private final String source;
    private final Map<String, RunSource> runSources = new LinkedHashMap<>();
    private final List<Section> sections = new ArrayList<>();
    private Optional<String> scenario = Optional.empty();
    private boolean ownDevice;

    private LessonReader(Path file) {
        this.file = file;
        source = file.toString();
    }

    static Lesson parse(String text, Path file) {
        return Markdown.read(text, file, new LessonReader(file)::lesson);
    }

    private Lesson lesson(List<Node> blocks) {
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
        if (opening.keys.isPresent()) {
            throw BadInputException.at(
                    source, Markdown.line(opening.keys.get()), "a page block belongs under a '## ' heading");
        }
        scenario = opening.scenario;
        List<LessonPage> pages = sections.stream().skip(1).map(this::page).toList();
        return new Lesson(
                source,
                opening.title,
                prose(Stream.concat(opening.text.stream(), opening.afterwards.stream())
                        .toList()),
                pages,
                Collections.unmodifiableMap(runSources));
    }

    private void sort(Node block) {
        Section section = sections.get(sections.size() - 1);
        Matcher fence = FENCE.matcher(
                block instanceof FencedCodeBlock fenced ? fenced.getInfo().strip() : "");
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
        } else if (fence.matches() && fence.group(1).equalsIgnoreCase("page")) {
            if (section.keys.isPresent()) {
                throw BadInputException.at(
                        source, Markdown.line(block), "a page has only one page block; start another page with '## '");
            }
            section.keys = Optional.of((FencedCodeBlock) block);
        } else if (fence.matches()) {
            define(
                    (FencedCodeBlock) block,
                    Objects.requireNonNullElse(fence.group(2), "the scenario at line " + Markdown.line(block)),
                    section);
        } else {
            (section.divided ? section.afterwards : section.text).addAll(Markdown.paragraphs(block));
            section.divided |= underlined || block instanceof ThematicBreak;
        }
    }

    private void define(FencedCodeBlock block, String name, Section section) {
        Scenario read = ScenarioReader.parse(block.getLiteral(), file, Markdown.line(block));
        boolean untitled = String.valueOf(file.getFileName()).startsWith(read.title());
        if (runSources.put(name, new RunSource.ToRun(untitled ? read.withTitle(sections.get(0).title) : read))
                != null) {
            throw BadInputException.at(source, Markdown.line(block), "there is already a scenario named " + name);
        }
        section.scenario = section.scenario.or(() -> Optional.of(name));
    }

    private LessonPage page(Section section) {
        YamlValue.Section keys = Yamls.parse(
                        section.keys
                                .map(FencedCodeBlock::getLiteral)
                                .filter(text -> !text.isBlank())
                                .orElse("{}"),
                        source,
                        section.keys.map(Markdown::line).orElse(section.line),
                        "page")
                .section("scenario", "device", "at", "show", "predict", "recording");
        Optional<String> own = keys.parse("scenario", this::require).or(() -> section.scenario);
        ownDevice = keys.parse(
                        "device",
                        text -> Keywords.match(text, "device", List.of("model", "own"))
                                .equals("own"))
                .orElse(own.isEmpty() && ownDevice);
        scenario = own.or(() -> scenario);
        Optional<Prediction> predict = keys.parse("predict", text -> {
            Prediction prediction = Prediction.parse(text);
            prediction.against().ifPresent(this::require);
            return prediction;
        });
        return new LessonPage(
                section.title,
                section.keys.map(Markdown::line).orElse(section.line),
                scenario.orElseThrow(() -> BadInputException.at(
                        source,
                        section.line,
                        "this page has no scenario; add a ```scenario block, or name one in its ```page block")),
                ownDevice,
                keys.parse("at", EventAnchor::parse).orElse(EventAnchor.START),
                keys.get("show").stream()
                        .flatMap(show -> show.listOrOne("a view").stream())
                        .flatMap(item -> item.parse(LessonReader::parts).stream())
                        .distinct()
                        .toList(),
                predict,
                keys.parse("recording", this::recording),
                prose(section.text),
                prose(section.afterwards));
    }

    private static List<WindowPart> parts(String text) {
        return Stream.of(text.split("[,\\s]+", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> Keywords.parse(word, "view", WindowPart.class))
                .toList();
    }

    private Prose prose(List<Prose.Paragraph> paragraphs) {
        return new Prose(List.copyOf(paragraphs)).map(source, text -> {
            Quote.in(text).forEach(quote -> quote.scenario().ifPresent(this::require));
            return text;
        });
    }

    private String recording(String name) {
        if (!(runSources.get(require(name)) instanceof RunSource.Saved)) {
            throw new BadInputException("'" + name + "' is not a recording or a saved run");
        }
        return name;
    }

    /** A name stands for a scenario of this lesson; else a file beside it; else a bundled example or recording. */
    private String require(String name) {
        if (!runSources.containsKey(name)) {
            List<String> bundled = Stream.concat(Examples.names().stream(), Recordings.names().stream())
                    .toList();
            try {
                Path found = name.contains(".")
                        ? file.resolveSibling(name)
                        : Path.of(Keywords.match(
                                name,
                                "scenario",
                                Stream.concat(runSources.keySet().stream(), bundled.stream())
                                        .toList()));
                runSources.put(
                        name,
                        Optional.ofNullable(runSources.get(found.toString()))
                                .orElseGet(() -> RunSource.open(found, OptionalLong.empty(), Progress.NONE)));
            } catch (InvalidPathException e) {
                throw new BadInputException("'" + name + "' is not a file name");
            } catch (BadInputException e) {
                throw e.line() > 0 ? e : new BadInputException(String.valueOf(e.getMessage()));
            }
        }
        return name;
    }
}
