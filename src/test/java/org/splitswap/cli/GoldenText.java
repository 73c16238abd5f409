package org.splitswap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run's report as short lines of text, for a diff that a person can read.
 *
 * <p>A pipeline says the same few things over and over. So a sentence stands in full only the first time, under a name
 * such as {@code stall#2}. Later events give that name and the numbers and letters that fill it in. A new wording then
 * changes one line, and a new time changes only the lines that have it.
 */
final class GoldenText {
    private static final Pattern VALUE = Pattern.compile("\\d+(?:[.,]\\d+)*(?:[KMGT]| [nµm]?s| B)?\\b|\\b[A-P]\\b");

    /** By then a pipeline only repeats itself, and the spans still cover all of it. */
    private static final int MOST_EVENTS = 700;

    /** Fields that stand elsewhere on an event's line, or in its name. */
    private static final List<String> LEFT_OUT = List.of("step", "type", "timeNanos", "text", "part", "parts");

    private final Map<String, List<String>> wordingsByType = new HashMap<>();
    private final List<String> lines = new ArrayList<>();

    private GoldenText() {}

    static String of(JsonNode report, String summary) {
        GoldenText text = new GoldenText();
        text.lines.addAll(summary.lines().toList());
        text.results(report);
        text.spans(report.path("spans"));
        text.events(report.path("events"));
        return String.join("\n", text.lines) + "\n";
    }

    private void results(JsonNode report) {
        lines.add("\n== results");
        Stream.of("pool", "frames", "display")
                .filter(report::has)
                .forEach(key -> lines.add(key + " " + plain(report.get(key))));
        report.path("tasks").forEach(task -> lines.add("task " + plain(task)));
    }

    /** One line for each frame or task. */
    private void spans(JsonNode spans) {
        lines.add("\n== spans, in microseconds");
        Map<String, StringJoiner> rows = new LinkedHashMap<>();
        for (JsonNode span : spans) {
            String row = span.has("frame")
                    ? "frame " + span.get("frame") + " set " + span.get("set")
                    : span.get("name").asText();
            rows.computeIfAbsent(row, name -> new StringJoiner(", ", name + ": ", ""))
                    .add(span.get("lane").asText() + (span.path("parts").asInt() > 1 ? "." + span.get("part") : "")
                            + " " + micros(span.get("startNanos")) + "-" + micros(span.get("endNanos")));
        }
        rows.values().forEach(row -> lines.add(row.toString()));
    }

    private void events(JsonNode events) {
        lines.add("\n== events");
        String place = "";
        for (int index = 0; index < Math.min(MOST_EVENTS, events.size()); index++) {
            JsonNode event = events.get(index);
            String now = "step " + event.get("step") + " at " + micros(event.get("timeNanos"));
            if (!now.equals(place)) {
                place = now;
                lines.add(place);
            }
            String fields = event.properties().stream()
                    .filter(field -> !LEFT_OUT.contains(field.getKey()))
                    .map(field -> field.getValue().isArray()
                            ? plain(field.getValue())
                            : (field.getKey().equals("line") ? "L" : "")
                                    + field.getValue().asText())
                    .collect(Collectors.joining(" ", "[", "]"));
            lines.add(" "
                    + sentence(
                            event.get("type").asText(),
                            fields,
                            event.get("text").asText()));
        }
        if (events.size() > MOST_EVENTS) {
            lines.add("and %s more events".formatted(events.size() - MOST_EVENTS));
        }
    }

    private String sentence(String type, String fields, String sentence) {
        List<String> wordings = wordingsByType.computeIfAbsent(type, absent -> new ArrayList<>());
        String wording = VALUE.matcher(sentence).replaceAll("_");
        boolean known = wordings.contains(wording);
        if (!known) {
            wordings.add(wording);
        }
        String values =
                VALUE.matcher(sentence).results().map(MatchResult::group).collect(Collectors.joining(", "));
        return (type + "#" + (wordings.indexOf(wording) + 1) + " " + fields + " " + (known ? values : sentence))
                .strip();
    }

    private static String plain(JsonNode json) {
        return json.toString().replace("\"", "");
    }

    private static String micros(JsonNode nanos) {
        return BigDecimal.valueOf(nanos.asLong(), 3).stripTrailingZeros().toPlainString();
    }
}
