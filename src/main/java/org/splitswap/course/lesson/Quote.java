package org.splitswap.course.lesson;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Facts;
import org.splitswap.run.result.Run;

/**
 * One fact in a lesson's text: {@code period}, {@code block at allocate of B} or {@code one-set: period}.
 *
 * @param scenario another scenario than the page's
 * @param at another place than the page's, or in another scenario than its end
 */
record Quote(Optional<String> scenario, String fact, Optional<EventAnchor> at) {
    private static final Pattern BRACES = Pattern.compile("\\{\\{([^{}]*)}}");
    private static final Pattern QUOTE = Pattern.compile("(?is)(?:([^:]+):)?(.*?)(?:\\sat\\s(.+))?");

    static List<Quote> in(String text) {
        if (BRACES.matcher(text).replaceAll("").contains("{{")) {
            throw new BadInputException("a '{{' has no '}}' after it on the same line");
        }
        return BRACES.matcher(text)
                .results()
                .flatMap(braces -> parse(braces.group(1)).stream())
                .toList();
    }

    /** Puts each fact in place of its braces. Two facts with " / " between them give their ratio. */
    static String fill(String text, Facts.RunPosition here, Function<String, Run> runs) {
        return BRACES.matcher(text).replaceAll(braces -> {
            List<Facts.Quantity> facts = parse(braces.group(1)).stream()
                    .map(quote -> quote.value(here, runs))
                    .toList();
            return Matcher.quoteReplacement(
                    facts.size() == 1 ? facts.get(0).words() : facts.get(0).over(facts.get(1)));
        });
    }

    private static List<Quote> parse(String inside) {
        return Stream.of(inside.split("\\s/\\s", 2))
                .map(QUOTE::matcher)
                .filter(Matcher::matches)
                .map(parts -> new Quote(
                        Optional.ofNullable(parts.group(1)).map(String::strip),
                        Facts.parse(parts.group(2)),
                        Optional.ofNullable(parts.group(3)).map(EventAnchor::parse)))
                .toList();
    }

    private Facts.Quantity value(Facts.RunPosition here, Function<String, Run> runs) {
        Run run = scenario.map(runs).orElse(here.run());
        return Facts.of(
                fact,
                new Facts.RunPosition(
                        run,
                        at.map(anchor -> anchor.cursorIn(run))
                                .orElse(scenario.isPresent() ? run.trace().last() : here.cursor())));
    }
}
