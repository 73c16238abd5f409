package org.splitswap.course.lesson;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Prediction;
import org.splitswap.run.scenario.yaml.YamlValue;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Rows;

/** Reads a lesson's pages in turn. A page keeps the last one's scenario, device and hidden details, unless it has its own. */
final class PageReader {
    private static final double FASTEST = 64;

    private final Path file;
    private final LessonSources sources;
    private final Set<String> ids = new HashSet<>();
    private Optional<String> scenario;
    private boolean ownDevice;
    private Set<Detail> hidden = Set.of();

    PageReader(Path file, LessonSources sources, Optional<String> firstScenario) {
        this.file = file;
        this.sources = sources;
        scenario = firstScenario;
    }

    LessonPage read(Section section) {
        String source = file.toString();
        YamlValue.Section keys = section.keys(
                source,
                "page",
                "id",
                "scenario",
                "device",
                "at",
                "show",
                "hide",
                "rows",
                "addresses",
                "speed",
                "until",
                "allocators",
                "compare",
                "predict",
                "reveal",
                "recording",
                "exercise");
        Optional<String> own = keys.parse("scenario", sources::require).or(() -> section.scenario);
        ownDevice = keys.parse(
                        "device",
                        text -> Keywords.match(text, "device", List.of("model", "own"))
                                .equals("own"))
                .orElse(own.isEmpty() && ownDevice);
        scenario = own.or(() -> scenario);
        Optional<WrittenQuestion> written = Lesson.onLine(source, section.keysLine(), () -> written(keys, section));
        String id = keys.parse("id", text -> {
                    if (ids.contains(text)) {
                        throw new BadInputException("an earlier page has the id '" + text + "'");
                    }
                    return text;
                })
                .orElse(section.title);
        ids.add(id);
        return new LessonPage(
                id,
                section.title,
                section.keysLine(),
                scenario.orElseThrow(() -> BadInputException.at(
                        source,
                        section.line,
                        "this page has no scenario; add a ```scenario block, or name one in its ```page block")),
                ownDevice,
                keys.parse("at", EventAnchor::parse).orElse(EventAnchor.START),
                words(keys, "show", word -> Keywords.parse(word, "view", WindowPart.class)),
                presentation(keys, written),
                keys.get("compare").stream()
                        .flatMap(names -> names.listOrOne("a scenario").stream())
                        .map(name -> name.parse(sources::require))
                        .toList(),
                written.isPresent() ? Optional.empty() : keys.parse("predict", this::prediction),
                written,
                keys.parse("recording", sources::requireRecording),
                keys.parse("exercise", sources::path),
                sources.requireQuoted(Markdown.prose(section.text.stream(), file)),
                sources.requireQuoted(Markdown.prose(section.afterwards.stream(), file)));
    }

    private Prediction prediction(String text) {
        Prediction prediction = Prediction.parse(text);
        prediction.against().ifPresent(sources::require);
        return prediction;
    }

    private Optional<WrittenQuestion> written(YamlValue.Section keys, Section section) {
        Optional<EventAnchor> reveal = keys.parse("reveal", EventAnchor::parse);
        if (!keys.parse("predict", "choice"::equalsIgnoreCase).orElse(false)) {
            if (reveal.isPresent()) {
                throw new BadInputException("'reveal' goes with 'predict: choice'");
            }
            return Optional.empty();
        }
        WrittenQuestion question = WrittenQuestion.takeFrom(section.text, reveal, file);
        question.texts().forEach(sources::requireQuoted);
        return Optional.of(question);
    }

    private Presentation presentation(YamlValue.Section keys, Optional<WrittenQuestion> written) {
        if (keys.get("hide").isPresent()) {
            hidden = Set.copyOf(words(keys, "hide", word -> Keywords.parse(word, "detail", Detail.class)));
        }
        return new Presentation(
                hidden,
                keys.parse("rows", text -> Keywords.parse(text, "kind of rows", Rows.class)),
                keys.parse(
                                "addresses",
                                text -> Keywords.match(text, "way to write addresses", List.of("usual", "binary"))
                                        .equals("binary"))
                        .orElse(false),
                words(keys, "allocators", AllocatorKind::parse),
                List.of(),
                keys.parse("speed", PageReader::speed).orElse(1.0),
                keys.parse("until", EventAnchor::parse),
                written.filter(question -> question.reveal().isEmpty()).isPresent());
    }

    private static double speed(String text) {
        if (!text.matches("\\d{1,2}") || Integer.parseInt(text) < 1 || Integer.parseInt(text) > FASTEST) {
            throw new BadInputException("speed is a whole number of events a second, from 1 to 64");
        }
        return Integer.parseInt(text);
    }

    /** A list, or words with commas or spaces between them. */
    private static <T> List<T> words(YamlValue.Section keys, String key, Function<String, T> parser) {
        return keys.get(key).stream()
                .flatMap(value -> value.listOrOne("an item of '" + key + "'").stream())
                .flatMap(item -> item
                        .parse(text -> Stream.of(text.split("[,\\s]+", -1))
                                .filter(word -> !word.isEmpty())
                                .map(parser)
                                .toList())
                        .stream())
                .distinct()
                .toList();
    }
}
