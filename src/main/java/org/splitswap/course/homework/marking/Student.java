package org.splitswap.course.homework.marking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.RightToLeft;

/**
 * Someone on a roster. Both fields are the user's text, as it was written.
 *
 * @param name empty if the roster has none
 */
public record Student(String id, String name) {
    private static final int LONGEST_FILE_NAME = 60;

    /** A name that is safe in every file system, and that is no option and no hidden file. */
    private static final Pattern SAFE =
            Pattern.compile("(?i)(?!(con|prn|aux|nul|com\\d|lpt\\d) *(\\.|$))[a-z0-9]([a-z0-9 ._@+-]*[a-z0-9])?");

    /** A whole number, as a spreadsheet or a data frame may have padded it. */
    private static final Pattern NUMBER = Pattern.compile("0*(\\d+)(?:[.,]0+)?");

    /** A whole number with its thousands set off. */
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([,. '’]\\d{3})+");

    /** What is left of an id when people and spreadsheets have changed its case, its spaces and the form of its number. */
    public static String identity(String id) {
        String plain = Normalizer.normalize(id, Normalizer.Form.NFKC)
                .strip()
                .replaceAll("\\s+", " ")
                .toLowerCase(Locale.ROOT);
        Matcher number = NUMBER.matcher(GROUPED.matcher(plain).matches() ? plain.replaceAll("\\D", "") : plain);
        return number.matches() ? number.group(1) : plain;
    }

    public String identity() {
        return identity(id);
    }

    /** The id where that is safe. Any other id loses its odd characters, and gains a hash that keeps it apart from its likes. */
    public String fileName() {
        if (id.length() <= LONGEST_FILE_NAME && SAFE.matcher(id).matches()) {
            return id;
        }
        String letters = Normalizer.normalize(id, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9]+", "_");
        return letters.substring(0, Math.min(letters.length(), LONGEST_FILE_NAME)) + "~"
                + UUID.nameUUIDFromBytes(identity().getBytes(UTF_8)).toString().substring(0, 8);
    }

    /** Such as "Student 1 (s001)". */
    public String label() {
        return name.isEmpty() || name.equals(id)
                ? RightToLeft.isolate(id)
                : RightToLeft.isolate(name) + " (" + RightToLeft.isolate(id) + ")";
    }
}
