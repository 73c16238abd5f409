package org.splitswap.course.lesson;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.splitswap.base.Resources;

/** The terms of {@code lessons/glossary.md}, and where they occur in a text. */
public final class Glossary {
    /** A term under all its spellings, the usual one first. */
    public record Term(List<String> spellings, String meaning) {
        public String words() {
            return spellings.get(0) + ": " + meaning;
        }
    }

    /** A stretch of text, which may be a term. */
    public record Piece(String text, Optional<Term> term) {}

    private static final List<Term> TERMS = Resources.text("/lessons/glossary.md")
            .replace("\n  ", " ")
            .lines()
            .filter(line -> line.startsWith("- **"))
            .map(line -> line.substring(4).split("\\*\\*: ", 2))
            .map(parts -> new Term(List.of(parts[0].split(", ", -1)), parts[1]))
            .toList();

    private static final Map<String, Term> BY_SPELLING = TERMS.stream()
            .flatMap(term ->
                    term.spellings().stream().map(spelling -> Map.entry(spelling.toLowerCase(Locale.ROOT), term)))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Pattern ANY_TERM = Pattern.compile(
            BY_SPELLING.keySet().stream()
                    .sorted(Comparator.comparingInt(String::length).reversed())
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|", "\\b(", ")s?\\b")),
            Pattern.CASE_INSENSITIVE);

    private Glossary() {}

    public static List<Term> terms() {
        return TERMS;
    }

    /** Cuts a text at the terms that are not yet in {@code seen}, and adds them to it. */
    public static List<Piece> cut(String text, Set<Term> seen) {
        List<Piece> pieces = new ArrayList<>();
        int end = 0;
        for (MatchResult found : ANY_TERM.matcher(text).results().toList()) {
            Term term = requireNonNull(BY_SPELLING.get(found.group(1).toLowerCase(Locale.ROOT)));
            if (seen.add(term)) {
                pieces.add(new Piece(text.substring(end, found.start()), Optional.empty()));
                pieces.add(new Piece(found.group(), Optional.of(term)));
                end = found.end();
            }
        }
        pieces.add(new Piece(text.substring(end), Optional.empty()));
        pieces.removeIf(piece -> piece.text().isEmpty()); // JavaFX would give the next letter an empty piece's style
        return pieces;
    }
}
