package org.splitswap.show.narrate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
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
        run.timeline().stats().ifPresent(stats -> {
            statistics.put("period", Times.format(stats.periodNanos()));
            statistics.put("latency", Times.format(stats.latencyNanos()));
        });
        if (run.ring().isPresent()) {
            List<Span<Event>> incidents = run.timeline().incidents().spans();
            statistics.put(
                    "trouble",
                    incidents.isEmpty()
                            ? "none"
                            : Counts.format(incidents.size()) + " × "
                                    + Symptom.of(incidents.get(0).what())
                                            .orElseThrow()
                                            .label());
        } else {
            statistics.put("ends at", Times.format(run.timeline().endNanos()));
        }
        statistics.put("peak pool use", Sizes.format(profile.peakBytes()));
        statistics.put("bottleneck", profile.bottleneck());
        return statistics;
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
        return "Fitted to %s, the model predicts a period of %s for %s. That is %s %s the measured %s."
                .formatted(
                        Counts.of(fittedSets, "set"),
                        Times.format(prediction),
                        Counts.of(measured.ring().orElseThrow().sets(), "set"),
                        Counts.percent((double) Math.abs(prediction - measurement) / measurement),
                        prediction < measurement ? "below" : "above",
                        Times.format(measurement));
    }

    private static String stages(StageTimes times) {
        return Stream.of(Stage.values())
                .map(stage -> Times.format(times.nanos(stage)))
                .collect(Collectors.joining(" + "));
    }
}
