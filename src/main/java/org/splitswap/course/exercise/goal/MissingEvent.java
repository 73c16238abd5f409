package org.splitswap.course.exercise.goal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.course.question.EventAnchor;

/** What was seen and what was wanted, when a run lacks the event at which a goal is judged. */
record MissingEvent(String seen, String wanted) {
    private static final Pattern OF_POOL = Pattern.compile(
            "(?i)(?:the )?(?:first |last )?(?:(?<allocate>allocate)|out[ -]of[ -]memory)(?: (?:of|for) (?<name>.+))?");

    static MissingEvent of(EventAnchor anchor) {
        Matcher parts = OF_POOL.matcher(anchor.text());
        if (!parts.matches()) {
            return new MissingEvent("no '" + anchor.text() + "' in the run", "there is one");
        }
        String name = parts.group("name");
        if (parts.group("allocate") != null) {
            return name == null
                    ? new MissingEvent("no request gets a block", "one does")
                    : new MissingEvent(name + " gets no block", "it gets one");
        }
        return name == null
                ? new MissingEvent("no request is refused", "one is")
                : new MissingEvent(name + " is not refused", "it is");
    }
}
