package org.splitswap.show.narrate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Profile;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;

/** Runs side by side, in words. */
public final class Comparisons {
    private Comparisons() {}

    /** What sets a run apart from the others, or its title if that differs. */
    public static String name(Run run, List<Run> all) {
        List<Set<String>> texts =
                all.stream().map(other -> Set.copyOf(settings(other))).toList();
        List<String> differences = settings(run).stream()
                .filter(line -> texts.stream().anyMatch(text -> !text.contains(line)))
                .toList();
        return differences.isEmpty() || differences.size() > 2
                ? run.scenario().title()
                : String.join(", ", differences);
    }

    /** A scenario's lines, with the times that the model gave a fault spelt out. */
    private static List<String> settings(Run run) {
        if (run.ring().isEmpty()) {
            return ScenarioWriter.settings(run.scenario());
        }
        RingSettings ring = run.ring().get();
        Optional<StageTimes> times = run.device().isMeasured() ? ring.stageTimes() : ring.modelTimes();
        return Stream.concat(
                        ScenarioWriter.settings(run.scenario().withRing(draft -> draft.stageTimes = Optional.empty()))
                                .stream(),
                        times.map(Comparisons::stages).stream())
                .toList();
    }

    /** A run's statistics by name, in the order of a table's rows. */
    public static Map<String, String> statistics(Run run, Profile profile) {
        Map<String, String> statistics = new LinkedHashMap<>();
        FramePace.of(run).ifPresent(pace -> {
            statistics.put(
                    "period",
                    pace.hasPeriod()
                            ? Times.format(pace.seen().periodNanos()) + pace.caveat()
                            : "none, with one frame");
            statistics.put("latency", Times.format(pace.seen().latencyNanos()) + pace.caveat());
        });
        statistics.put("total time", Times.format(run.timeline().endNanos()));
        run.ring().ifPresent(ring -> statistics.put("trouble", trouble(run)));
        statistics.put("peak pool use", Sizes.format(profile.peakBytes()));
        statistics.put("bottleneck", profile.bottleneck());
        return statistics;
    }

    private static String trouble(Run run) {
        Map<Symptom, Long> counts = run.timeline().incidents().spans().stream()
                .collect(Collectors.groupingBy(
                        span -> Symptom.of(span.what()).orElseThrow(), TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? "none"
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
