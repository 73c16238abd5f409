package org.splitswap.show.narrate.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Times;
import org.splitswap.run.profile.DisplayStats;
import org.splitswap.run.result.HazardGroup;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;

/** What a summary says of a host loop as a whole: its hazards, its deadlock and its display. */
public record LoopSummary(Run run) {
    /** More mistakes than this would bury the rest of the summary. */
    private static final int MOST_GROUPS = 6;

    /** A line for each mistake, however many frames it spoils. */
    public List<String> hazards() {
        List<HazardGroup> groups = HazardGroup.of(run);
        List<String> lines = new ArrayList<>(
                groups.stream().limit(MOST_GROUPS).map(this::line).toList());
        if (groups.size() > MOST_GROUPS) {
            lines.add("Hazards: %s more, on other lines."
                    .formatted(Counts.format(groups.stream()
                            .skip(MOST_GROUPS)
                            .mapToLong(HazardGroup::count)
                            .sum())));
        }
        return lines;
    }

    private String line(HazardGroup group) {
        Hazard first = group.first();
        List<String> lines = first.lines().stream().map(String::valueOf).toList();
        return "Hazard (%s): %s, %s %s, %s. %s"
                .formatted(
                        HazardSentences.label(first.kind()),
                        Phrases.some(group.buffers()),
                        lines.size() == 1 ? "line" : "lines",
                        Phrases.and(lines),
                        group.count() == 1
                                ? "in frame " + first.frame()
                                : "%s from frame %s on".formatted(Phrases.times(group.count()), first.frame()),
                        new HazardSentences(run, first).cure());
    }

    public Optional<String> deadlock() {
        return IntStream.range(0, run.trace().size())
                .mapToObj(run.trace()::get)
                .filter(entry -> entry.event() instanceof HostEvent.Deadlocks)
                .findFirst()
                .map(entry -> new HostSentences(run, Call.of(entry)).of((HostEvent) entry.event()));
    }

    public Optional<String> display() {
        return DisplayStats.of(run)
                .map(stats -> LoopWords.capital(new DisplaySentences(stats.settings()).name()) + ": "
                        + (stats.shown() == 0
                                ? "nothing shown, because no frame was presented"
                                : "%s shown, %s dropped, %s torn · %s"
                                        .formatted(
                                                Counts.format(stats.shown()),
                                                Counts.format(stats.dropped()),
                                                Counts.format(stats.torn()),
                                                pace(stats))));
    }

    /** "60 a second · latency 33.3 ms". */
    public static String pace(DisplayStats stats) {
        return stats.shown() == 0
                ? "nothing shown"
                : (stats.periodNanos() == 0 ? "" : rate(stats) + " · ") + "latency "
                        + Times.format(stats.latencyNanos());
    }

    public static String rate(DisplayStats stats) {
        return Counts.significant(stats.framesPerSecond(), 3) + " a second";
    }
}
