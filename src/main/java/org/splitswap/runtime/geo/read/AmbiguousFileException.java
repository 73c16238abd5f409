package org.splitswap.runtime.geo.read;

import java.util.List;
import java.util.stream.Collectors;
import org.splitswap.base.BadInputException;

/** A file can be read in more than one way, and the user has to choose. */
public final class AmbiguousFileException extends BadInputException {
    private static final int CANDIDATES_NAMED = 20;

    /** What has to be chosen. */
    public enum Choice {
        COORDINATES("--x and --y, or in a scenario with 'columns: {x: …, y: …}'"),
        NAME("--name, or in a scenario with 'columns: {name: …}'");

        private final String how;

        Choice(String how) {
            this.how = how;
        }
    }

    private final Choice choice;
    private final String question;
    private final List<String> candidates;

    /** {@code leadIn} goes before the candidates, where the question does not itself lead to them. */
    AmbiguousFileException(String source, Choice choice, String question, String leadIn, List<String> candidates) {
        super("%s: %s%s: %s%s. Choose with %s"
                .formatted(
                        source,
                        question,
                        leadIn.isEmpty() ? "" : "; " + leadIn,
                        candidates.stream()
                                .limit(CANDIDATES_NAMED)
                                .map(name -> name.substring(0, Math.min(40, name.length())))
                                .collect(Collectors.joining(", ")),
                        candidates.size() > CANDIDATES_NAMED ? ", …" : "",
                        choice.how));
        this.choice = choice;
        this.question = source + ": " + question + ".";
        this.candidates = List.copyOf(candidates);
    }

    public Choice choice() {
        return choice;
    }

    /** The file, and what is unclear about it, as a sentence with no candidates in it. */
    public String question() {
        return question;
    }

    public List<String> candidates() {
        return candidates;
    }
}
