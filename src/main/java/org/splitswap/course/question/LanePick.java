package org.splitswap.course.question;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.course.exercise.Verdict;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.show.narrate.launch.LaneWords;

/**
 * Which lanes run a line? The answer is any set of them.
 *
 * @param right a bit for each lane that does
 * @param width the lanes of the warp
 * @param reasons why a lane does, or does not
 */
public record LanePick(String prompt, Stops stops, long right, int width, IntFunction<String> reasons)
        implements Question {
    @Override
    public List<String> choices() {
        return List.of();
    }

    @Override
    public String rightAnswer() {
        return LaneWords.list(right);
    }

    /** Reads lanes as they are listed: "0-3, 6", "all" or "none". */
    public long parse(String answer) {
        String text = answer.strip().toLowerCase(Locale.ROOT).replaceFirst("^lanes? ", "");
        if (text.equals("all") || text.equals("none")) {
            return text.equals("all") ? LaneSets.first(width) : 0;
        }
        if (text.matches("[,;\\s]*")) {
            throw new BadInputException("click some lanes or type their numbers; if no lane runs it, type 'none'");
        }
        long lanes = 0;
        for (String part : text.replaceAll("\\s*([-–]|\\.\\.)\\s*", "-").split("(?:[,;\\s]|and)+", 0)) {
            Counts.Bounds run = Counts.parseRange(part, "lanes", 0);
            if (run.last() >= width) {
                throw new BadInputException(
                        "there is no lane %s: this warp's are 0 to %s".formatted(run.last(), width - 1));
            }
            lanes |= LaneSets.first(run.last() - run.first() + 1) << run.first();
        }
        return lanes;
    }

    /** A wrong answer is told about the first lane that it has too many, and the first that it lacks. */
    @Override
    public Verdict judge(String answer) {
        long given = parse(answer);
        Stream<String> telling = given == right ? working() : reasonsFor(given & ~right, right & ~given);
        return new Verdict(LaneWords.list(given), given == right, telling.collect(Collectors.joining(" ")));
    }

    @Override
    public String workingAfter(Verdict wrong) {
        return working().filter(reason -> !wrong.reason().contains(reason)).collect(Collectors.joining(" "));
    }

    /** One lane that runs the line, and one that does not. */
    private Stream<String> working() {
        return reasonsFor(right, LaneSets.first(width) & ~right);
    }

    /** For the first lane of each set that has one. */
    private Stream<String> reasonsFor(long... sets) {
        return LongStream.of(sets)
                .filter(lanes -> lanes != 0)
                .mapToObj(lanes -> reasons.apply(Long.numberOfTrailingZeros(lanes)));
    }
}
