package org.splitswap.course.homework.marking;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Unit;

/**
 * The ways in which people write an answer. "1,024K" and "1.024K" each have two readings, and a student is given the benefit of
 * the doubt, since they lie a thousand times apart.
 */
final class Spellings {
    private static final Pattern NONE = Pattern.compile(
            "(it|request)?fail(s|ed|ure)?|none|never|neversteady|null|nofit|doesn(o)?tfit|no(block|hole|memory)|oom|outofmemory|skipped|(must)?waits?");

    private static final Pattern THOUSANDS = Pattern.compile("(?<![\\d.,])[1-9]\\d{0,2}(?:[.,'’ ]\\d{3})+(?![\\d.,])");

    private static final Pattern TIME_UNIT =
            Pattern.compile("(?i)(?<=[\\d .])(?:(n|nano)|([uµμ]|micro)|(m|milli))?s(?:ec(?:ond)?s?)?$");

    private Spellings() {}

    /** A question bank asks for -1, so students who have used one may write that. */
    static boolean isNone(String text) {
        return text.matches("[-−–]1") || NONE.matcher(Answer.plain(text)).matches();
    }

    /** What a text may be, as bytes or as a count. */
    static List<Long> amounts(String text) {
        return readings(
                text,
                spelling ->
                        Sizes.parseFromZero(spelling.replaceFirst("^0[.,]0+(?!\\d)", "0"), Limits.ADDRESS, note -> {}));
    }

    /** What a text may be as a time, in nanoseconds. */
    static List<Long> times(String text, Unit usual) {
        return readings(
                text,
                spelling -> Times.parse(TIME_UNIT.matcher(spelling).replaceFirst("")
                        + timeUnit(spelling).orElse(usual).symbol()));
    }

    static Optional<Unit> timeUnit(String text) {
        Matcher unit = TIME_UNIT.matcher(text);
        if (!unit.find()) {
            return Optional.empty();
        }
        return Optional.of(
                unit.group(1) != null
                        ? Unit.NANOSECONDS
                        : unit.group(2) != null
                                ? Unit.MICROSECONDS
                                : unit.group(3) != null ? Unit.MILLISECONDS : Unit.SECONDS);
    }

    private static List<Long> readings(String text, ToLongFunction<String> parser) {
        String bare = Normalizer.normalize(text, Normalizer.Form.NFKC).strip().replaceFirst("(?<=[\\p{L}\\d])\\.$", "");
        List<Long> readings = new ArrayList<>();
        for (String spelling : List.of(
                bare,
                THOUSANDS.matcher(bare).replaceAll(number -> number.group().replaceAll("\\D", "")),
                bare.replace(',', '.'))) {
            try {
                readings.add(parser.applyAsLong(spelling));
            } catch (BadInputException notThisWay) {
                // Another spelling may do. If none does, the caller names the answer as unreadable.
            }
        }
        return readings;
    }
}
