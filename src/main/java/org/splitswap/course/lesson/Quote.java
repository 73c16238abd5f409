package org.splitswap.course.lesson;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.course.question.Facts;
import org.splitswap.run.result.Run;

/**
 * One fact in a lesson's text: {@code period}, {@code block at allocate of B} or {@code one-set: period}.
 *
 * @param scenario another scenario than the page's
 * @param at another place than the page's, or in another scenario than its end
 */
record Quote(Optional<String> scenario, String fact, Optional<EventAnchor> at) implements Formula {
    static Quote parse(String text) {
        int colon = text.indexOf(':');
        List<String> parts = List.of(text.substring(colon + 1).split("(?i)\\sat\\s", 2));
        return new Quote(
                colon > 0 ? Optional.of(text.substring(0, colon).strip()) : Optional.empty(),
                Facts.parse(parts.get(0)),
                parts.stream().skip(1).findFirst().map(EventAnchor::parse));
    }

    @Override
    public Facts.Quantity value(Facts.RunPosition here, Function<String, Run> runs) {
        Run run = scenario.map(runs).orElse(here.run());
        return Facts.of(
                fact,
                new Facts.RunPosition(
                        run,
                        at.map(anchor -> anchor.cursorIn(run))
                                .orElse(scenario.isPresent() ? run.trace().last() : here.cursor())));
    }

    @Override
    public Stream<Quote> quotes() {
        return Stream.of(this);
    }
}
