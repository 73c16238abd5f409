package org.splitswap.course.lesson;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.course.question.Facts;
import org.splitswap.run.result.Run;

/** What stands between a lesson's double braces: a {@link Quote}, or arithmetic on quotes and plain numbers. */
sealed interface Formula permits Quote, Formula.Constant, Formula.Operation, Formula.Written {
    Pattern BRACES = Pattern.compile("\\{\\{([^{}]*)}}");
    Pattern WRITTEN = Pattern.compile("(?is)(.+)\\sin\\s+(bytes|binary|percent)");

    Facts.Quantity value(Facts.RunPosition here, Function<String, Run> runs);

    Stream<Quote> quotes();

    /** A number that the author wrote, such as the 2 of "half of". */
    record Constant(double number) implements Formula {
        @Override
        public Facts.Quantity value(Facts.RunPosition here, Function<String, Run> runs) {
            return Arithmetic.quantity(number, Facts.Unit.COUNT, here);
        }

        @Override
        public Stream<Quote> quotes() {
            return Stream.empty();
        }
    }

    /** A sum, difference, product or quotient. */
    record Operation(Formula left, char operator, Formula right) implements Formula {
        @Override
        public Facts.Quantity value(Facts.RunPosition here, Function<String, Run> runs) {
            return Arithmetic.apply(left.value(here, runs), operator, right.value(here, runs), here);
        }

        @Override
        public Stream<Quote> quotes() {
            return Stream.concat(left.quotes(), right.quotes());
        }
    }

    /** A value in bytes, in binary or in percent. */
    record Written(Formula inner, String form) implements Formula {
        @Override
        public Facts.Quantity value(Facts.RunPosition here, Function<String, Run> runs) {
            return Arithmetic.written(inner.value(here, runs), form, here);
        }

        @Override
        public Stream<Quote> quotes() {
            return inner.quotes();
        }
    }

    static List<Quote> quotesIn(String text) {
        if (BRACES.matcher(text).replaceAll("").contains("{{")) {
            throw new BadInputException("a '{{' has no '}}' after it on the same line");
        }
        return BRACES.matcher(text)
                .results()
                .flatMap(braces -> parse(braces.group(1)).quotes())
                .toList();
    }

    /** Puts each formula's value in place of its braces. */
    static String fill(String text, Facts.RunPosition here, Function<String, Run> runs) {
        return BRACES.matcher(text)
                .replaceAll(braces -> Matcher.quoteReplacement(
                        parse(braces.group(1)).value(here, runs).words()));
    }

    private static Formula parse(String typed) {
        String text = typed.strip();
        Matcher written = WRITTEN.matcher(text);
        if (written.matches()) {
            return new Written(parse(written.group(1)), written.group(2).toLowerCase(Locale.ROOT));
        }
        for (String operators : List.of("+-", "*/")) {
            int at = lastOutsideBrackets(text, operators);
            if (at > 0) {
                return new Operation(parse(text.substring(0, at)), text.charAt(at), parse(text.substring(at + 1)));
            }
        }
        if (text.startsWith("(") && text.endsWith(")")) {
            return parse(text.substring(1, text.length() - 1));
        }
        return text.matches("\\d+(\\.\\d+)?") ? new Constant(Double.parseDouble(text)) : Quote.parse(text);
    }

    /** An operator has a space on each side, so that it is no hyphen. */
    private static int lastOutsideBrackets(String text, String operators) {
        int depth = 0;
        for (int at = text.length() - 1; at > 0; at--) {
            char letter = text.charAt(at);
            depth += letter == ')' ? 1 : letter == '(' ? -1 : 0;
            if (depth == 0 && operators.indexOf(letter) >= 0 && text.regionMatches(at - 1, " " + letter + " ", 0, 3)) {
                return at;
            }
        }
        return -1;
    }
}
