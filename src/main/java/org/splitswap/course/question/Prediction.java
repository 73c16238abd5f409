package org.splitswap.course.question;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.sched.GraphEvent;

/**
 * The kind of question that a page asks.
 *
 * @param what a kind or, against another scenario, a fact
 */
public record Prediction(String what, Optional<String> against) {
    private static final String STEADY =
            "a pipeline that settles: one with backpressure and at least two frames, on a device two for each set, or a program that runs until its frames repeat";

    /** The kinds, and what each needs where it is anchored. */
    private enum Topic {
        PLACE("an 'allocate'"),
        SIZE("a request"),
        FITS("a request"),
        MERGE("a 'buddy-test'"),
        FRAGMENTATION("any event"),
        NEXT_TASK("a 'place'"),
        PERIOD(STEADY),
        LATENCY(STEADY),
        LONGEST_STAGE("a pipeline"),
        TROUBLE("a pipeline"),
        LANES("a 'branch' or a 'statement'"),
        SECTORS("an 'access' to global memory"),
        BANK_WAYS("an 'access' to local memory"),
        CELL("an 'access' that writes, or a 'lost-update'");

        final String needs;

        Topic(String needs) {
            this.needs = needs;
        }

        Question ask(Facts.RunPosition position) {
            AllocatorQuestions pool = AllocatorQuestions.of(position.run());
            return switch (this) {
                case PLACE -> pool.place(position);
                case SIZE -> pool.size(position);
                case FITS -> pool.fits(position);
                case MERGE -> pool.merge(position);
                case FRAGMENTATION -> pool.fragmentation(position);
                case NEXT_TASK -> TaskQuestions.next(position);
                case PERIOD -> PaceQuestions.period(position);
                case LATENCY -> PaceQuestions.latency(position);
                case LONGEST_STAGE -> PaceQuestions.longestStage(position);
                case TROUBLE -> PaceQuestions.trouble(position);
                case LANES -> new WarpQuestions(position).lanes();
                case SECTORS -> new WarpQuestions(position).sectors();
                case BANK_WAYS -> new WarpQuestions(position).bankWays();
                case CELL -> new WarpQuestions(position).cell();
            };
        }
    }

    public static Prediction parse(String text) {
        List<String> parts = List.of(text.split("(?i)\\s+against\\s+", 2));
        return parts.size() == 2
                ? new Prediction(Facts.parse(parts.get(0)), Optional.of(parts.get(1)))
                : new Prediction(
                        Keywords.of(Keywords.parse(text.replaceAll("\\s+", "-"), "prediction", Topic.class)),
                        Optional.empty());
    }

    /** The questions that a run can ask after a cursor, in order. A pipeline asks for its steady pace, if it has one. */
    public static Stream<Question> after(Run run, int cursor) {
        if (FramePace.of(run)
                .filter(pace -> pace.hasPeriod() && pace.steady().isPresent() && pace.periodNanos() > 0)
                .isPresent()) {
            Facts.RunPosition here = new Facts.RunPosition(run, cursor);
            return cursor == run.trace().last()
                    ? Stream.empty()
                    : Stream.of(PaceQuestions.period(here), PaceQuestions.latency(here));
        }
        return IntStream.range(cursor + 1, run.trace().size())
                .mapToObj(index -> new Facts.RunPosition(run, index))
                .flatMap(position -> at(position).stream())
                .filter(question ->
                        question.choices().size() != 1 && question.stops().asked() >= cursor);
    }

    public Question ask(Facts.RunPosition position, Function<String, Run> runs) {
        if (against.isPresent()) {
            return PaceQuestions.against(position, what, runs.apply(against.get()));
        }
        Topic topic = Keywords.parse(what, "prediction", Topic.class);
        try {
            return topic.ask(position);
        } catch (NoSuchElementException e) {
            throw new BadInputException("'predict: %s' must be anchored at %s".formatted(what, topic.needs));
        }
    }

    private static Optional<Question> at(Facts.RunPosition position) {
        if (position.run().launch().isPresent()) {
            return new WarpQuestions(position).any();
        }
        if (position.run().tasks().isPresent()) {
            return position.event() instanceof GraphEvent.Place
                    ? Optional.of(TaskQuestions.next(position))
                    : Optional.empty();
        }
        return AllocatorQuestions.of(position.run()).at(position);
    }
}
