package org.splitswap.course.exercise.goal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.course.exercise.answer.KernelAnswer;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchObserver;
import org.splitswap.runtime.simt.LaunchParameter;

/**
 * The goal that a kernel leaves the right values in its buffers: {@code right output}, {@code right output in sums within 0.01}, or
 * {@code counts is [2, 0, 1]}. The buffers that the solution declares {@code const} must always stay as they were.
 *
 * @param buffers by the solution's names; none stands for all
 * @param stated the numbers of the one buffer, if they are not taken from the solution
 * @param within how far a float may be off
 */
record KernelOutput(List<String> buffers, Optional<List<Double>> stated, OptionalDouble within, String source, int line)
        implements Goal {
    private static final Pattern FORM = Pattern.compile(
            "(?i)(?:(?:the )?right[ -]output(?: in (?<names>.+?))?|(?<name>\\w+)(?: is |:? ?=? ?)\\[(?<numbers>.*)])(?:,? within (?<within>\\S+))?");

    /** About a hundred roundings of a float, so that the order of a sum or a fused multiply-add makes no difference. */
    private static final double USUAL_TOLERANCE = 1e-5;

    /** Empty if the text is another kind of goal. */
    static Optional<Goal> parse(String text, KernelAnswer kind, String source, int line) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        List<String> known = kind.parameters().stream()
                .filter(parameter -> parameter.space() == Space.GLOBAL)
                .map(LaunchParameter::name)
                .toList();
        List<String> names = Stream.of(parts.group("names"), parts.group("name"))
                .filter(Objects::nonNull)
                .flatMap(list -> Stream.of(list.split(",? and |, ?", -1)))
                .toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new BadInputException(
                        "the solution has no buffer '%s'; it has %s".formatted(name, String.join(", ", known)));
            }
        }
        return Optional.of(new KernelOutput(
                names,
                Optional.ofNullable(parts.group("numbers"))
                        .map(list -> Stream.of(list.split("[\\[\\], ]+", -1))
                                .filter(number -> !number.isEmpty())
                                .map(KernelOutput::number)
                                .toList()),
                parts.group("within") == null
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(Math.abs(number(parts.group("within")))),
                source,
                line));
    }

    private static double number(String text) {
        try {
            return new BigDecimal(text.replace('−', '-')).doubleValue();
        } catch (NumberFormatException e) {
            throw new BadInputException("'" + text + "' is not a number");
        }
    }

    @Override
    public String words() {
        return (buffers.isEmpty()
                        ? "The output is right"
                        : "The output in " + String.join(" and ", buffers) + " is right")
                + (within.isPresent()
                        ? " to within "
                                + BigDecimal.valueOf(within.getAsDouble())
                                        .stripTrailingZeros()
                                        .toPlainString()
                        : "");
    }

    @Override
    public Optional<Shortfall> judge(Attempt attempt) {
        Launch solution = attempt.solution();
        Map<String, Cells> right = attempt.watch(solution, LaunchObserver.NONE).buffers();
        List<LaunchParameter> parameters = attempt.kernel().parameters();
        for (int position = 0; position < parameters.size(); position++) {
            LaunchParameter parameter = parameters.get(position);
            boolean named = buffers.contains(parameter.name());
            Cells wanted = right.get(parameter.name());
            if (wanted != null && (named || buffers.isEmpty() || parameter.readOnly())) {
                Optional<Shortfall> found =
                        compare(attempt, position, named && stated.isPresent() ? statedLike(wanted) : wanted);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private Cells statedLike(Cells buffer) {
        List<Double> numbers = stated.orElseThrow();
        if (numbers.size() != buffer.numbers().size()) {
            throw BadInputException.at(
                    source,
                    line,
                    "'%s' holds %s, and this goal states %s"
                            .formatted(
                                    buffers.get(0), Counts.of(buffer.numbers().size(), "number"), numbers.size()));
        }
        return Cells.of(buffer.type(), numbers);
    }

    private Optional<Shortfall> compare(Attempt attempt, int position, Cells wanted) {
        String name = attempt.launch().arguments().get(position).name();
        List<Number> seen = Cells.copyOf(
                        wanted.type(),
                        requireNonNull(attempt.result().buffers().get(name)).bytes())
                .numbers();
        List<Number> right = wanted.numbers();
        int parts = wanted.type().parts().size();
        int[] wrong = IntStream.range(0, right.size())
                .filter(index -> !agree(seen.get(index), right.get(index)))
                .toArray();
        if (wrong.length == 0) {
            return Optional.empty();
        }
        long cells = IntStream.of(wrong).map(index -> index / parts).distinct().count();
        return Optional.of(new WrongCell(attempt, position, wanted.type(), wrong[0])
                .shortfall(seen.get(wrong[0]), right.get(wrong[0]), cells));
    }

    private boolean agree(Number seen, Number right) {
        if (seen.equals(right) || !(right instanceof Float)) {
            return seen.equals(right);
        }
        double off = Math.abs(seen.doubleValue() - right.doubleValue());
        return Double.isFinite(off)
                && off <= within.orElse(USUAL_TOLERANCE * Math.max(1, Math.abs(right.doubleValue())));
    }
}
