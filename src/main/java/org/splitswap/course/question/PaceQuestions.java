package org.splitswap.course.question;

import static org.splitswap.base.Times.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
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

    /** An answer to what goes wrong, with the reason when it is right and when it is not. */
    private record Diagnosis(Optional<Symptom> symptom, String answer, String ifSeen, String ifNot) {
        Diagnosis(Symptom symptom, String answer, String ifSeen, String ifNot) {
            this(Optional.of(symptom), answer, ifSeen, ifNot);
        }
    }

    private PaceQuestions() {}

    static Question period(Facts.RunPosition position) {
        FramePace pace = steadyPace(position);
        PaceSentences why = new PaceSentences(position.run(), pace);
        StageTimes stages = pace.seen().stages();
        int sets = position.run().ring().orElseThrow().sets();
        long period = pace.periodNanos();
        long longest = stages.nanos(stages.longest());
        return new Choice.Amounts(period, why.period() + why.startUp())
                .or(
                        longest,
                        "That is the longest stage, which is only a bound. A frame holds its set for all %s of its stages, and %s."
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
        boolean skips = position.run().ring().orElseThrow().whenBusy() == RingSettings.WhenBusy.SKIP;
        Map<String, String> reasons = new LinkedHashMap<>();
        List<Symptom> all = position.run().timeline().incidents().spans().stream()
                .flatMap(incident -> Symptom.of(incident.what()).stream())
                .distinct()
                .toList();
        Optional<Symptom> seen = all.stream().findFirst();
        List<Diagnosis> diagnoses = List.of(
                new Diagnosis(
                        Optional.empty(),
                        "Nothing breaks",
                        "No picture is wrong and no frame is lost. A mistake can still cost time.",
                        "Something does: look for the Trouble row of the timeline."),
                new Diagnosis(
                        Symptom.TORN,
                        "A picture mixes two frames",
                        "A later frame writes the buffer that an earlier one is still to be drawn from.",
                        "That needs a write to a buffer while it is being read, and here none happened."),
                new Diagnosis(
                        Symptom.ALREADY_MAPPED,
                        "A buffer is 'already mapped'",
                        "A frame reuses a set that an earlier frame still holds.",
                        "That needs a frame to take a set that is still in use, and here none did."),
                new Diagnosis(
                        Symptom.OUT_OF_MEMORY,
                        "Memory runs out",
                        position.run().floodsAt(position.run().steps())
                                ? "Frames take memory faster than they give it back."
                                : "The pool is too small for all that is asked of it.",
                        "That needs more buffers at once than the pool can hold, and here they all fit."),
                new Diagnosis(
                        Symptom.WRONG_PICK,
                        "A click picks the wrong country",
                        "The click is tested against a newer pan than the picture has.",
                        "That needs a hit test that mixes two frames' data, and here none did."),
                new Diagnosis(
                        Symptom.SKIPPED,
                        "Frames are skipped",
                        "A tick finds no free set, and the loop does not wait.",
                        "That needs a loop that leaves out a frame when no set is free, and here none was."));
        diagnoses.stream()
                .filter(row ->
                        skips || row.symptom().equals(seen) || row.symptom().orElse(null) != Symptom.SKIPPED)
                .forEach(row -> reasons.put(
                        row.answer(),
                        row.symptom().equals(seen)
                                ? row.ifSeen()
                                : row.symptom().filter(all::contains).isPresent()
                                        ? "That happens too, but something else goes wrong first."
                                        : row.ifNot()));
        return new Choice(
                all.size() > 1 ? "What will go wrong first?" : "What will go wrong?",
                here(position),
                reasons,
                diagnoses.stream()
                        .filter(row -> row.symptom().equals(seen))
                        .findFirst()
                        .orElseThrow()
                        .answer());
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
        int telling = run.timeline().incidents().spans().stream()
                .map(Span::startEvent)
                .findFirst()
                .or(() -> run.timeline().gaps().spans().stream()
                        .limit(4)
                        .reduce((earlier, later) -> later)
                        .map(gap -> run.trace()
                                .next(gap.startEvent(), FrameEvent.UnmapStaging.class::isInstance)
                                .orElseThrow()))
                .orElse(run.trace().last());
        return new Question.Stops(position.cursor(), Math.max(position.cursor(), telling));
    }
}
