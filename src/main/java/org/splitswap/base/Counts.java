package org.splitswap.base;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whole numbers of things. */
public final class Counts {
    private static final Pattern COUNT =
            Pattern.compile("[+-]?(\\d{1,40}|\\d{1,3}([,_ '’]\\d{3}){1,12}|\\d{1,3}(\\.\\d{3}){2,12}|\\d[\\d_]{0,40})");

    private Counts() {}

    /** Reads {@code 1000000}, {@code 1_000_000} or {@code 1,000,000} as a count of {@code things} within bounds. */
    public static int parse(String text, String things, int least, int most) {
        String tidy = Decimals.tidy(text);
        if (Decimals.couldBeThousands(tidy)) {
            throw new BadInputException("'%s' is not a whole number of %s; if the point sets off thousands, write %s"
                    .formatted(text, things, tidy.replace(".", "")));
        }
        if (!COUNT.matcher(tidy).matches()) {
            throw new BadInputException("'%s' is not a whole number of %s".formatted(text, things));
        }
        BigInteger count = new BigInteger(tidy.replaceAll("[,._ '’]", ""));
        if (count.compareTo(BigInteger.valueOf(least)) < 0) {
            throw new BadInputException("the number of %s must be at least %s, not %s".formatted(things, least, tidy));
        }
        if (count.compareTo(BigInteger.valueOf(most)) > 0) {
            throw new PastLimitException("%s is past the limit of %s %s".formatted(tidy, format(most), things));
        }
        return count.intValue();
    }

    public static String format(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** A ratio or a rate, to at most so many significant digits. */
    public static String significant(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** A count with its regular noun: "1 frame", "2 frames". */
    public static String of(long count, String noun) {
        return format(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** A share between 0 and 1 to the nearest percent, as a student would round it, except that only all is 100%. */
    public static String percent(double share) {
        long nearest = Math.round(share * 100 + 1e-9);
        return (nearest == 100 && share < 1 - 1e-11 ? 99 : nearest) + "%";
    }

    /** Reads a percentage such as {@code 30%} as a share between 0 and 1. */
    public static double parsePercent(String text) {
        Matcher percent = Pattern.compile(Decimals.PATTERN + " *%").matcher(Decimals.tidy(text));
        double share = percent.matches()
                ? Decimals.parse(percent.group(1), false).movePointLeft(2).doubleValue()
                : -1;
        if (share < 0 || share > 1) {
            throw new BadInputException("'" + text + "' is not a percentage from 0% to 100%, such as 30%");
        }
        return share;
    }

    /** The whole numbers from one to another, both included. */
    public record Bounds(int first, int last) {}

    /** Reads a range such as {@code 3-8}, or one number. */
    public static Bounds parseRange(String text, String things, int least) {
        Matcher range =
                Pattern.compile("(\\d{1,9})(?: *(?:[-–]|\\.\\.) *(\\d{1,9}))?").matcher(Decimals.tidy(text));
        if (range.matches()) {
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (least <= first && first <= last) {
                return new Bounds(first, last);
            }
        }
        throw new BadInputException(
                "'%s' is not a range of %s; write it like 3-8, from %s upwards".formatted(text, things, least));
    }
}
