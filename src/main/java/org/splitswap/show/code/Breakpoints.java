package org.splitswap.show.code;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The lines of a text to run until, counting from 1. */
public record Breakpoints(String text, Set<Integer> lines) {
    public static final Breakpoints NONE = new Breakpoints("", Set.of());

    /** The same statements in an edited text. */
    public Breakpoints in(String edited) {
        if (lines.isEmpty() || edited.equals(text)) {
            return new Breakpoints(edited, lines);
        }
        Map<Integer, Integer> moved = Listing.diff(text, edited).newLines();
        return new Breakpoints(
                edited,
                lines.stream().filter(moved::containsKey).map(moved::get).collect(Collectors.toUnmodifiableSet()));
    }

    public Breakpoints toggled(int line) {
        Set<Integer> changed = new HashSet<>(lines);
        if (!changed.remove(line)) {
            changed.add(line);
        }
        return new Breakpoints(text, Set.copyOf(changed));
    }
}
