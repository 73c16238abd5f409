package org.splitswap.course.homework.problem;

import java.util.Locale;
import java.util.OptionalLong;

/**
 * One thing that a student is to find.
 *
 * @param name what heads its box on a sheet, and its column in a key
 * @param amount bytes, nanoseconds or a count; empty for a request that fails, or a time that never comes
 * @param why a sentence or two of working
 */
public record Answer(String name, Unit unit, OptionalLong amount, int marks, String why) {
    Answer(String name, Unit unit, OptionalLong amount, String why) {
        this(name, unit, amount, 1, why);
    }

    Answer(String name, Unit unit, long amount, String why) {
        this(name, unit, OptionalLong.of(amount), why);
    }

    /** As it stands in a key: "128K", "6.5 ms", "3" or "fails". */
    public String text() {
        return amount.isPresent() ? unit.text(amount.getAsLong()) : unit.none();
    }

    Answer withMarks(int worth) {
        return new Answer(name, unit, amount, worth, why);
    }

    Answer named(String other) {
        return new Answer(other, unit, amount, marks, why);
    }

    /** What is left of a name when a form or a spreadsheet has had its way with case and punctuation. */
    public static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
