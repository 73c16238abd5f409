package org.splitswap.course.question;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Times;
import org.splitswap.run.result.FramePace;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.narrate.PaceSentences;
import org.splitswap.show.narrate.loop.DisplaySentences;

/** The pace of a loop that has no formula. The answers are those that were seen, and the reasons hold for any loop. */
record LoopQuestions(Facts.RunPosition position, FramePace pace) {
    Question period(Question.Stops stops) {
        StageTimes stages = pace.seen().stages();
        long period = pace.periodNanos();
        long longest = stages.nanos(stages.longest());
        int sets = position.sets();
        String why = new PaceSentences(position.run(), pace).period();
        return new Choice.Amounts(period, why)
                .or(longest, "That is the longest stage, which sets the pace only if its lane never waits. " + why)
                .or(
                        stages.sum(),
                        "That is all the stages in a row, "
                                + (period < stages.sum()
                                        ? "but this loop lets them overlap. "
                                        : "without the waits between them. ")
                                + why)
                .or(
                        Math.max(longest, stages.sum() / Math.max(1, sets)),
                        "That is the sum shared among the sets, which holds only if a frame keeps a whole set through its stages and waits for nothing else. "
                                + why)
                .or(
                        Math.min(period, longest) / 2,
                        "That is less than the %s alone takes. %s"
                                .formatted(stages.longest().lane(), why))
                .or(Math.max(period, stages.sum()) + longest, "That is too long. " + why)
                .ask(given() + " What will the period be?", stops, Times::format);
    }

    Question latency(Question.Stops stops) {
        StageTimes stages = pace.seen().stages();
        long latency = pace.latencyNanos();
        String why = new PaceSentences(position.run(), pace).latency();
        return new Choice.Amounts(latency, why)
                .or(
                        pace.periodNanos(),
                        "That is the period: the time between frames, not the time through the pipeline.")
                .or(stages.sum(), "That is the stages in a row, with no waiting and no overlap. " + why)
                .or(stages.nanos(stages.longest()), "That is one stage. " + why)
                .or(latency + stages.sum() / 2, "That is too long. " + why)
                .ask(
                        given()
                                + " Once it runs steadily, how long will a frame take from the start of its first command to the end of its %s?"
                                        .formatted(pace.seen().drawn() ? "render" : "last"),
                        stops,
                        Times::format);
    }

    /** All that the answer depends on but the program, which is on screen. */
    private String given() {
        RingSettings ring = position.run().ring().orElseThrow();
        StageTimes stages = pace.seen().stages();
        List<String> facts = new ArrayList<>(List.of(Counts.of(position.sets(), "set")));
        if (ring.chunks() > 1) {
            facts.add(Counts.of(ring.chunks(), "chunk"));
        }
        if (ring.copyEngines() == 1 && !position.run().device().isMeasured()) {
            facts.add("one copy engine");
        }
        ring.intervalNanos().ifPresent(nanos -> facts.add("a tick every " + Times.format(nanos)));
        ring.display().ifPresent(display -> facts.add("a " + new DisplaySentences(display).name()));
        return "With %s, this loop's stages take %s."
                .formatted(
                        Phrases.and(facts),
                        Stream.of(Stage.values())
                                .map(stage -> Times.format(stages.nanos(stage)))
                                .collect(Collectors.joining(" + ")));
    }
}
