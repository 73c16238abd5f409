package org.splitswap.course.question;

import static org.splitswap.base.Times.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.narrate.PaceSentences;
import org.splitswap.show.narrate.Symptom;

/** Questions about a run as a whole. They are asked at any cursor, with the rest hidden. */
final class PaceQuestions {
    /** The ratio at which each answer of a comparison begins. None is a half or a double, which pipelines often give. */
    private static final List<Double> BANDS = List.of(0.0, 0.1, 1.0 / 3, 0.9, 1.1, 3.0, 10.0);

    private static final List<String> BAND_WORDS = List.of(
            "Under a tenth of that",
            "A tenth to a third of that",
            "Less, but over a third",
            "About the same",
            "More, but under 3 times",
            "3 to 10 times that",
            "Over 10 times that");

    private PaceQuestions() {}

    static Question period(Facts.RunPosition position) {
        FramePace pace = steadyPace(position);
        if (!isPlainRing(position.run())) {
            return new LoopQuestions(position, pace).period(here(position));
        }
        PaceSentences why = new PaceSentences(position.run(), pace);
        StageTimes stages = pace.seen().stages();
        int sets = position.run().ring().orElseThrow().sets();
        long period = pace.periodNanos();
        long longest = stages.nanos(stages.longest());
        return new Choice.Amounts(period, why.period() + why.startUp())
                .or(
                        longest,
                        "That is the longest stage, which sets the pace only if its lane never waits. In this loop a frame holds its whole set for all %s of its stages, and %s."
                                .formatted(
                                        format(stages.sum()),
                                        why.isHeldBack()
                                                ? why.heldBack()
                                                : sets == 1
                                                        ? "there is only one set"
                                                        : "there are only " + sets + " sets"))
                .or(
                        stages.sum(),
                        period < stages.sum()
                                ? "That is all four stages in a row. With more than one set, frames overlap."
                                : "That is the four stages alone, and " + why.heldBack() + ".")
                .or(
                        stages.sum() / sets,
                        why.bound() == longest
                                ? "That is the sum shared among the sets. But every frame needs the %s lane for %s, and no set cures that."
                                        .formatted(stages.longest().lane(), format(longest))
                                : "That is what the sets could give, but " + why.heldBack() + ".")
                .or(stages.sum() / 4, "That is the mean stage. A lane cannot take over another lane's work.")
                .or(
                        Math.max(period, stages.sum()) + longest,
                        "That is more than a whole frame takes. Nothing has to wait that long.")
                .ask(
                        given(position)
                                + (pace.phase() == FramePace.Phase.STEADY ? " What" : " Once it runs steadily, what")
                                + " will the period be?",
                        here(position),
                        Times::format);
    }

    private static FramePace steadyPace(Facts.RunPosition position) {
        FramePace pace = position.pace();
        if (pace.steady().isEmpty()) {
            throw new NoSuchElementException();
        }
        return pace;
    }

    static Question latency(Facts.RunPosition position) {
        FramePace pace = steadyPace(position);
        if (!isPlainRing(position.run())) {
            return new LoopQuestions(position, pace).latency(here(position));
        }
        FrameStats frames = pace.seen();
        long sum = frames.stages().sum();
        long latency = pace.latencyNanos();
        PaceSentences why = new PaceSentences(position.run(), pace);
        return new Choice.Amounts(latency, why.latency() + why.startUp())
                .or(
                        pace.periodNanos(),
                        "That is the period: the time between frames, not the time through the pipeline.")
                .or(sum, "That is the four stages with no waiting. " + why.latency())
                .or(
                        frames.stages().nanos(frames.stages().longest()),
                        "That is one stage. Each frame still goes through all four.")
                .or(latency + sum / 2, "That is longer than a frame holds its set.")
                .ask(
                        given(position)
                                + " Once it runs steadily, how long will a frame take from the start of its upload to the screen?",
                        here(position),
                        Times::format);
    }

    static Question longestStage(Facts.RunPosition position) {
        StageTimes stages = position.frames().stages();
        Map<String, String> reasons = new LinkedHashMap<>();
        for (Stage stage : Stage.values()) {
            if (stage != stages.longest() && stages.nanos(stage) == stages.nanos(stages.longest())) {
                continue; // it would be as right as the right answer
            }
            String own = "The %s took %s a frame (%s)"
                    .formatted(
                            stage.lane(),
                            format(stages.nanos(stage)),
                            position.run().device().badge());
            reasons.put(
                    stage.lane(),
                    stage == stages.longest()
                            ? own + ", of " + format(stages.sum()) + " for all four."
                            : own
                                    + ", and the %s %s."
                                            .formatted(
                                                    stages.longest().lane(), format(stages.nanos(stages.longest()))));
        }
        return new Choice(
                "Which stage will take longest?",
                here(position),
                reasons,
                stages.longest().lane());
    }

    static Question trouble(Facts.RunPosition position) {
        return TroubleQuestion.ask(position.run(), here(position));
    }

    private static boolean isPlainRing(Run run) {
        return run.ring().orElseThrow().isPlainRing();
    }

    /** How a fact of this run compares with the same fact of another. Both are taken at the end. */
    static Question against(Facts.RunPosition position, String fact, Run other) {
        Facts.Quantity theirs =
                Facts.of(fact, new Facts.RunPosition(other, other.trace().last()));
        Facts.Quantity ours = Facts.of(
                fact,
                new Facts.RunPosition(position.run(), position.run().trace().last()));
        String outcome = "It is %s (%s): %s times %s."
                .formatted(ours.words(), position.run().device().badge(), ours.over(theirs), theirs.words());
        int right = (int) BANDS.stream()
                        .filter(from -> from <= ours.value() / theirs.value())
                        .count()
                - 1;
        Map<String, String> reasons = new LinkedHashMap<>();
        for (int band = 0; band < BAND_WORDS.size(); band++) {
            reasons.put(
                    BAND_WORDS.get(band),
                    band == right
                            ? outcome
                            : "That is too %s. %s".formatted(band < right ? "little" : "much", outcome));
        }
        return new Choice(
                "In “%s”, the %s was %s. What will it be here?"
                        .formatted(other.scenario().title(), Facts.noun(fact), theirs.words()),
                here(position),
                reasons,
                BAND_WORDS.get(right));
    }

    private static String given(Facts.RunPosition position) {
        RingSettings ring = position.run().ring().orElseThrow();
        String tick = ring.intervalNanos().stream()
                .mapToObj(nanos -> " A frame is asked for every %s, and %s if no set is free."
                        .formatted(format(nanos), ring.dropsFrames() ? "is left out" : "waits"))
                .findFirst()
                .orElse("");
        return "With %s, the stages take %s.%s"
                .formatted(
                        Counts.of(ring.sets(), "set"),
                        Stream.of(Stage.values())
                                .map(stage -> format(position.frames().stages().nanos(stage)))
                                .collect(Collectors.joining(" + ")),
                        tick);
    }

    /** The answer shows at the first trouble; else as the fifth frame, or the last, reaches the screen; else at the end. */
    private static Question.Stops here(Facts.RunPosition position) {
        Run run = position.run();
        if (run.ring().isEmpty()) {
            return new Question.Stops(position.cursor(), run.trace().last());
        }
        int telling = TroubleQuestion.troubles(run).stream()
                .map(Symptom.Seen::event)
                .findFirst()
                .or(() -> IntStream.range(0, run.trace().size())
                        .filter(index -> reachesTheScreen(run.trace().get(index).event()))
                        .skip(1)
                        .limit(4)
                        .boxed()
                        .reduce((earlier, later) -> later))
                .orElse(run.trace().last());
        return new Question.Stops(position.cursor(), Math.max(position.cursor(), telling));
    }

    private static boolean reachesTheScreen(Event event) {
        return event instanceof FrameEvent.UnmapStaging || event instanceof DisplayEvent.Show;
    }
}
