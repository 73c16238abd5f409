package org.splitswap.show.narrate;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.profile.DisplayStats;
import org.splitswap.run.profile.Profile;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.narrate.loop.DisplaySentences;
import org.splitswap.show.narrate.loop.LoopSummary;

/** Runs side by side, in words. */
public final class Comparisons {
    /** The two rows that a comparison leads with. */
    public static final String TOTAL_TIME = "total time";

    public static final String SPEED_UP = "speed-up";

    private static final String LATENCY = "latency";
    private static final String TROUBLE = "trouble";
    private static final String PEAK = "peak pool use";
    private static final String NONE = "none";

    /** More would not fit a heading. */
    private static final int MOST_DIFFERENCES = 2;

    private Comparisons() {}

    /** What sets a run apart from the others or, if that is much and its title tells it apart, its title. */
    public static String name(Run run, List<Run> all) {
        List<String> differences = differences(run, all);
        boolean ownTitle = all.stream()
                        .filter(other ->
                                other.scenario().title().equals(run.scenario().title()))
                        .count()
                == 1;
        // Loops that were each written into a scenario have no names but those scenarios' titles.
        boolean ownLoops = programDifference(run, all).isPresent()
                && all.stream().allMatch(other -> other.scenario().program().orElse(null) instanceof LoopSource.Inline);
        return differences.isEmpty() || ((differences.size() > MOST_DIFFERENCES || ownLoops) && ownTitle)
                ? run.scenario().title()
                : brief(differences);
    }

    /** The first few of the settings in which a run differs from any of the others. Empty if there are none. */
    public static String difference(Run run, List<Run> all) {
        return brief(differences(run, all));
    }

    private static String brief(List<String> differences) {
        return differences.stream()
                .limit(MOST_DIFFERENCES)
                .collect(Collectors.joining(", ", "", differences.size() > MOST_DIFFERENCES ? ", …" : ""));
    }

    /** The program comes first, since it says most. */
    private static List<String> differences(Run run, List<Run> all) {
        List<Set<String>> texts =
                all.stream().map(other -> Set.copyOf(settings(other))).toList();
        List<String> others = settings(run).stream()
                .filter(line -> texts.stream().anyMatch(text -> !text.contains(line)))
                .toList();
        return Stream.concat(programDifference(run, all).stream(), others.stream())
                .toList();
    }

    /** A program goes by its name, or by where it parts from the first run's if a name would not tell them apart. */
    private static Optional<String> programDifference(Run run, List<Run> all) {
        Optional<String> text = run.scenario().program().map(LoopSource::text);
        if (run.ring().isEmpty()
                || all.stream()
                        .allMatch(other ->
                                other.scenario().program().map(LoopSource::text).equals(text))) {
            return Optional.empty();
        }
        Optional<LoopSource> own = run.scenario().program();
        Run first = all.get(0);
        if (own.isEmpty()) {
            return Optional.of("program: the usual loop");
        }
        boolean named = !(own.get() instanceof LoopSource.Inline)
                && first.scenario()
                        .program()
                        .filter(other -> programName(other).equals(programName(own.get()))
                                && !other.text().equals(own.get().text()))
                        .isEmpty();
        return Optional.of("program: "
                + (named
                        ? programName(own.get())
                        : first.loop()
                                .flatMap(loop -> edit(loop.text(), own.get().text()))
                                .orElse(programName(own.get()))));
    }

    private static String programName(LoopSource program) {
        return program instanceof LoopSource.FromFile from
                ? String.valueOf(from.file().getFileName())
                : program instanceof LoopSource.Inline ? "its own" : program.name();
    }

    /** The lines between the start and the end that two texts share. Empty if they are the same. */
    private static Optional<String> edit(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> now = after.lines().toList();
        int head = Arrays.mismatch(old.toArray(), now.toArray());
        if (head < 0) {
            return Optional.empty();
        }
        int tail = 0;
        while (head + tail < Math.min(old.size(), now.size())
                && old.get(old.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
            tail++;
        }
        int last = now.size() - tail;
        return Optional.of(
                last > head + 1
                        ? "lines %s to %s edited".formatted(head + 1, last)
                        : "line %s %s".formatted(head + 1, last > head ? "edited" : "cut"));
    }

    /** A scenario's lines, but for its program, with the times that the model gave a fault spelt out. */
    private static List<String> settings(Run run) {
        if (run.ring().isEmpty()) {
            return ScenarioWriter.settings(run.scenario());
        }
        RingSettings ring = run.ring().get();
        Optional<StageTimes> times = run.device().isMeasured() ? ring.stageTimes() : ring.modelTimes();
        return Stream.concat(
                        ScenarioWriter.settings(run.scenario().withRing(draft -> {
                                    draft.stageTimes = Optional.empty();
                                    draft.program = Optional.empty();
                                    draft.display = Optional.empty();
                                }))
                                .stream(),
                        Stream.concat(
                                times.map(Comparisons::stages).stream(),
                                Stream.of("display: "
                                        + ring.display()
                                                .map(display -> new DisplaySentences(display).setting())
                                                .orElse("none"))))
                .toList();
    }

    /** A run's statistics by name, in the order of a table's rows, with its speed-up in words if it has one. */
    public static Map<String, String> statistics(Run run, Profile profile, Optional<String> speedUp) {
        Map<String, String> statistics = new LinkedHashMap<>();
        statistics.put(TOTAL_TIME, Times.format(run.timeline().endNanos()));
        speedUp.ifPresent(words -> statistics.put(SPEED_UP, words));
        FramePace.of(run).ifPresent(pace -> {
            statistics.put(
                    "period",
                    pace.hasPeriod()
                            ? Times.format(pace.seen().periodNanos()) + pace.caveat()
                            : "none, with one frame");
            statistics.put(
                    LATENCY,
                    Times.format(pace.seen().latencyNanos())
                            + (pace.hasPeriod() || run.ring().orElseThrow().isPlainRing() ? pace.caveat() : ""));
        });
        DisplayStats.of(run).ifPresent(display -> {
            statistics.put(
                    "simulated display",
                    display.periodNanos() == 0 ? Counts.of(display.shown(), "frame") : LoopSummary.rate(display));
            statistics.put("latency to screen", display.shown() == 0 ? NONE : Times.format(display.latencyNanos()));
        });
        run.ring().ifPresent(ring -> statistics.put(TROUBLE, trouble(run)));
        statistics.put(PEAK, Sizes.format(profile.peakBytes()));
        statistics.put("bottleneck", profile.bottleneck());
        return statistics;
    }

    /** The rows of a run's statistics that it can best do without, the first to go first. */
    public static List<String> leastTelling(Map<String, String> statistics) {
        return NONE.equals(statistics.get(TROUBLE)) ? List.of(TROUBLE, PEAK, LATENCY) : List.of(PEAK, LATENCY);
    }

    /** Why the speed-ups of these runs are not plain ratios of their total times, after a space. Nothing if they are. */
    public static String caveats(List<Run> runs) {
        List<String> frames = runs.stream()
                .flatMap(run -> run.timeline().stats().stream())
                .map(stats -> Counts.format(stats.count()))
                .toList();
        boolean perFrame = Set.copyOf(frames).size() > 1
                && runs.stream()
                        .skip(1)
                        .anyMatch(run -> SpeedUp.of(runs.get(0), run).factor().isPresent());
        return (perFrame
                        ? " The runs have %s frames, so speed-up compares total time per frame."
                                .formatted(Phrases.and(frames))
                        : "")
                + (runs.size() > 1
                                && runs.stream()
                                        .anyMatch(run -> !run.timeline()
                                                .display()
                                                .drops()
                                                .spans()
                                                .isEmpty())
                        ? " Speed-up counts frames that were drawn but never shown."
                        : "")
                + (runs.stream()
                                        .map(run -> run.device().isMeasured())
                                        .distinct()
                                        .count()
                                > 1
                        ? " Modelled and measured times give no speed-up."
                        : "");
    }

    private static String trouble(Run run) {
        Map<Symptom, Long> counts = Symptom.all(run).stream()
                .collect(Collectors.groupingBy(Symptom.Seen::symptom, TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? NONE
                : counts.entrySet().stream()
                        .map(count -> Counts.format(count.getValue()) + " × "
                                + count.getKey().label())
                        .collect(Collectors.joining(", "));
    }

    /** How far a fitted model's period is from the measured one. */
    public static String fit(int fittedSets, Run predicted, Run measured) {
        long prediction =
                predicted.timeline().stats().map(FrameStats::periodNanos).orElse(0L);
        long measurement =
                measured.timeline().stats().map(FrameStats::periodNanos).orElse(0L);
        if (measurement == 0) {
            return "The run has too few frames for a period.";
        }
        return "Fitted to %s, the model predicts a period of %s for %s. That is %s %s the measured %s%s."
                .formatted(
                        Counts.of(fittedSets, "set"),
                        Times.format(prediction),
                        Counts.of(measured.ring().orElseThrow().sets(), "set"),
                        Counts.percent((double) Math.abs(prediction - measurement) / measurement),
                        prediction < measurement ? "below" : "above",
                        Times.format(measurement),
                        FramePace.of(measured).map(FramePace::caveat).orElse(""));
    }

    private static String stages(StageTimes times) {
        return Stream.of(Stage.values())
                .map(stage -> Times.format(times.nanos(stage)))
                .collect(Collectors.joining(" + "));
    }
}
