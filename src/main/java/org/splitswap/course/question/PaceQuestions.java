package org.splitswap.course.question;

import static org.splitswap.base.Times.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.narrate.Symptoms;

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

    /** An answer to what goes wrong, under its label on the timeline, with the reason when it is right and when it is not. */
    private record Symptom(String label, String answer, String ifSeen, String ifNot) {}

    private PaceQuestions() {}

    static Question period(Facts.RunPosition spot) {
        StageTimes stages = spot.frames().stages();
        int sets = spot.run().ring().orElseThrow().sets();
        long period = spot.frames().periodNanos();
        long longest = stages.nanos(stages.longest());
        long bound = Math.max(longest, stages.sum() / sets);
        String formula = "max(longest stage, sum / sets) = max(%s, %s / %d) = %s"
                .formatted(format(longest), format(stages.sum()), sets, format(bound));
        String heldBack = spot.run().scenario().fault() == Fault.WAIT_ON_BACK
                ? "this loop never has two frames in flight"
                : "this run loses time between the stages";
        return new Choice.Amounts(
                        period,
                        period < 0.98 * bound
                                ? "The formula gives %s. So short a run can beat that a little.".formatted(formula)
                                : period <= 1.02 * bound
                                        ? "The period is " + formula + "."
                                        : "At best the period is %s, but %s.".formatted(formula, heldBack))
                .or(
                        longest,
                        "That is the longest stage, which is only a bound. A frame holds its set for all %s of its stages, and %s."
                                .formatted(
                                        format(stages.sum()),
                                        period > 1.02 * bound
                                                ? heldBack
                                                : sets == 1
                                                        ? "there is only one set"
                                                        : "there are only " + sets + " sets"))
                .or(
                        stages.sum(),
                        period < stages.sum()
                                ? "That is all four stages in a row. With more than one set, frames overlap."
                                : "That is the four stages alone, and " + heldBack + ".")
                .or(
                        stages.sum() / sets,
                        bound == longest
                                ? "That is the sum shared among the sets. But every frame needs the %s lane for %s, and no set cures that."
                                        .formatted(stages.longest().lane(), format(longest))
                                : "That is what the sets could give, but " + heldBack + ".")
                .or(stages.sum() / 4, "That is the mean stage. A lane cannot take over another lane's work.")
                .or(stages.sum() + longest, "That is more than a whole frame takes. Nothing has to wait that long.")
                .ask(given(spot) + " What will the period be?", here(spot), Times::format);
    }

    static Question latency(Facts.RunPosition spot) {
        FrameStats frames = spot.frames();
        long sum = frames.stages().sum();
        long latency = frames.latencyNanos();
        return new Choice.Amounts(
                        latency,
                        latency > 1.02 * sum
                                ? "The stages take %s, and a frame waits %s more for lanes that earlier frames still use."
                                        .formatted(format(sum), format(latency - sum))
                                : "A frame goes through all four stages, and waits for nothing on the way.")
                .or(
                        frames.periodNanos(),
                        "That is the period: the time between frames, not the time through the pipeline.")
                .or(
                        sum,
                        "That is the four stages with no waiting. But a frame that starts early has to queue behind the others.")
                .or(
                        frames.stages().nanos(frames.stages().longest()),
                        "That is one stage. Each frame still goes through all four.")
                .or(latency + sum / 2, "That is longer than a frame ever holds its set.")
                .ask(
                        given(spot)
                                + " Once it runs steadily, how long will a frame take from the start of its upload to the screen?",
                        here(spot),
                        Times::format);
    }

    static Question longestStage(Facts.RunPosition spot) {
        StageTimes stages = spot.frames().stages();
        Map<String, String> reasons = new LinkedHashMap<>();
        for (Stage stage : Stage.values()) {
            String own = "The %s took %s a frame (%s)"
                    .formatted(
                            stage.lane(),
                            format(stages.nanos(stage)),
                            spot.run().device().badge());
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
                here(spot),
                reasons,
                stages.longest().lane());
    }

    static Question trouble(Facts.RunPosition spot) {
        boolean skips = spot.run().ring().orElseThrow().whenBusy() == RingSettings.WhenBusy.SKIP;
        Map<String, String> reasons = new LinkedHashMap<>();
        String seen = spot.run().timeline().incidents().spans().stream()
                .findFirst()
                .flatMap(first -> Symptoms.label(first.what()))
                .orElse("");
        List<Symptom> symptoms = List.of(
                new Symptom(
                        "",
                        "Nothing breaks",
                        "No picture is wrong and no frame is lost. A mistake can still cost time.",
                        "Something does: look for the Trouble row of the timeline."),
                new Symptom(
                        "torn",
                        "A picture mixes two frames",
                        "A later frame writes the buffer that an earlier one is being drawn from.",
                        "That needs a write to a buffer while it is being read, and here none happened."),
                new Symptom(
                        "already mapped",
                        "A buffer is 'already mapped'",
                        "A frame reuses a set that the host is still reading.",
                        "That needs a frame to reuse a set without waiting for it, and here none did."),
                new Symptom(
                        "out of memory",
                        "Memory runs out",
                        "Frames take memory faster than they give it back.",
                        "That needs ever more frames in flight, and here their number is bounded."),
                new Symptom(
                        "wrong pick",
                        "A click picks the wrong country",
                        "The click is tested against a newer pan than the picture has.",
                        "That needs a hit test that mixes two frames' data, and here none did."),
                new Symptom(
                        "skipped",
                        "Frames are skipped",
                        "A tick finds no free set, and the loop does not wait.",
                        "That needs a loop that leaves out a frame when no set is free, and here none was."));
        symptoms.stream()
                .filter(row -> !row.label().equals("skipped") || skips || seen.equals("skipped"))
                .forEach(row -> reasons.put(row.answer(), row.label().equals(seen) ? row.ifSeen() : row.ifNot()));
        return new Choice(
                "What will go wrong?",
                here(spot),
                reasons,
                symptoms.stream()
                        .filter(row -> row.label().equals(seen))
                        .findFirst()
                        .orElseThrow()
                        .answer());
    }

    /** How a fact of this run compares with the same fact of another. Both are taken at the end. */
    static Question against(Facts.RunPosition spot, String fact, Run other) {
        Facts.Quantity theirs =
                Facts.of(fact, new Facts.RunPosition(other, other.trace().last()));
        Facts.Quantity ours =
                Facts.of(fact, new Facts.RunPosition(spot.run(), spot.run().trace().last()));
        String outcome = "It is %s (%s): %s times %s."
                .formatted(ours.words(), spot.run().device().badge(), ours.over(theirs), theirs.words());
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
                        .formatted(other.scenario().title(), inWords(fact), theirs.words()),
                here(spot),
                reasons,
                BAND_WORDS.get(right));
    }

    private static String given(Facts.RunPosition spot) {
        return "With %s, the stages take %s."
                .formatted(
                        Counts.of(spot.run().ring().orElseThrow().sets(), "set"),
                        Stream.of(Stage.values())
                                .map(stage -> format(spot.frames().stages().nanos(stage)))
                                .collect(Collectors.joining(" + ")));
    }

    private static String inWords(String fact) {
        return fact.replaceFirst("^(upload|compute|readback|render|allocation)$", "$1 time")
                .replace("peak", "peak use of the pool")
                .replace('-', ' ');
    }

    /** The answer shows at the first trouble; else as the fifth frame, or the last, reaches the screen; else at the end. */
    private static Question.Stops here(Facts.RunPosition spot) {
        Run run = spot.run();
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
        return new Question.Stops(spot.cursor(), Math.max(spot.cursor(), telling));
    }
}
