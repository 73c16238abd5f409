package org.splitswap.show.narrate.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.pipeline.OwnKernelResult;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.KernelTimes;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.show.narrate.launch.ProblemText;

/** What a pipeline made of a kernel of the user's own: its labels, its time and its problems. */
public record OwnKernelSentences(Run run, MapResult map, OwnKernelResult own) {
    private static final int LABELS_NAMED = 6;

    public static Optional<OwnKernelSentences> of(Run run) {
        return run.map().flatMap(map -> map.own().map(own -> new OwnKernelSentences(run, map, own)));
    }

    /** For a summary. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(computed(), times()));
        map.lastObserved().ifPresent(frame -> lines.add(counts(frame)));
        lines.add(compared());
        own.check().problems().forEach(problem -> lines.add(ProblemText.of(problem, range())));
        lines.addAll(warnings());
        if (own.check().problems().isEmpty()) {
            lines.add("The interpreter found no problem in the kernel" + (isSampled() ? ", on those points." : "."));
        }
        return lines;
    }

    /** For under the map: the time, and whatever is wrong. */
    public String brief() {
        List<Problem> problems = own.check().problems();
        return Stream.of(
                        problems.stream()
                                .limit(1)
                                .map(problem -> "Line %s: %s%s. Step in to see it."
                                        .formatted(
                                                problem.line(),
                                                ProblemText.label(problem.kind()),
                                                problems.size() > 1
                                                        ? ", the first of " + Counts.of(problems.size(), "problem")
                                                        : "")),
                        warnings().stream(),
                        map.wrongLabels() > 0 ? Stream.of(compared()) : Stream.<String>empty(),
                        Stream.of(shortTimes()))
                .flatMap(Function.identity())
                .collect(Collectors.joining(" "));
    }

    public boolean isTroubled() {
        return !own.check().problems().isEmpty() || own.check().unwritten() > 0;
    }

    public String computed() {
        String sample = (isSampled() ? "the %s on the map, as a launch of their own" : "the %s")
                .formatted(Counts.of(map.sample().size(), "point"));
        return run.device().isMeasured()
                ? "Kernel: the interpreter checked %s on %s, and then the device ran it on all %s."
                        .formatted(own.function(), sample, Counts.format(map.points()))
                : "Kernel: the interpreter ran %s on %s%s."
                        .formatted(
                                own.function(),
                                sample,
                                isSampled()
                                        ? "; the other %s were not labelled"
                                                .formatted(Counts.format(map.points()
                                                        - (long) map.sample().size()))
                                        : "");
    }

    public String times() {
        KernelTimes times = own.times();
        return "For %s, %s takes %s, polygons %s and grid %s (%s)."
                .formatted(
                        Counts.of(map.points(), "point"),
                        own.function(),
                        Times.format(times.ownNanos()),
                        Times.format(times.polygonsNanos()),
                        Times.format(times.gridNanos()),
                        run.device().isMeasured()
                                ? run.device().badge() + ", each by itself"
                                : "modelled, yours from the statements that it runs");
    }

    private String shortTimes() {
        KernelTimes times = own.times();
        return "%s: yours %s, polygons %s, grid %s."
                .formatted(
                        run.device().isMeasured() ? "Measured" : "Modelled",
                        Times.format(times.ownNanos()),
                        Times.format(times.polygonsNanos()),
                        Times.format(times.gridNanos()));
    }

    private String counts(FrameResult frame) {
        List<FrameResult.Count> counts = map.counts(frame);
        return "Frame %s shows %s. %s: %s%s"
                .formatted(
                        frame.frame(),
                        Counts.of(counts.size(), "label"),
                        isSampled() ? "Points with each, estimated" : "Points with each",
                        counts.stream()
                                .limit(LABELS_NAMED)
                                .map(count -> map.nameOf(count.label()) + " has " + Counts.format(count.points()))
                                .collect(Collectors.joining(" · ")),
                        counts.size() > LABELS_NAMED ? " · …" : "");
    }

    private String compared() {
        if (!own.comparable()) {
            return "Labels: none compared with the interpreter's, because they depend on "
                    + (own.check().unwritten() > 0
                            ? "what the buffer held before."
                            : "a point's place in the buffer, which is another in the sample.");
        }
        boolean unexplained = map.wrongLabels() > 0
                && run.device().isMeasured()
                && run.timeline().incidents().spans().isEmpty();
        return "Labels: %s compared with the interpreter's, %s different."
                        .formatted(Counts.format(map.checkedLabels()), Counts.format(map.wrongLabels()))
                + (unexplained
                        ? " A race can do that, and so can a label that depends on the point's index, or a division or a function such as sin that the device rounds otherwise."
                        : "");
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (own.check().unwritten() > 0) {
            warnings.add(
                    "The kernel gives %s of %s no label of its own, so they keep or build on what the buffer held: 0 in the interpreter, and anything on a device."
                            .formatted(
                                    Counts.format(own.check().unwritten()),
                                    Counts.of(map.sample().size(), "point")));
        }
        if (!run.ring().orElseThrow().readback()) {
            warnings.add(
                    "Only a picture comes back, whose pixels hold the largest of their labels from -1 to 2,147,483,645; any other shows as -2.");
        }
        return warnings;
    }

    private boolean isSampled() {
        return map.sample().size() < map.points();
    }

    /** Of the launch that the interpreter checked. */
    public KernelLaunch.Range range() {
        return OwnLabeller.range(map.sample().size(), Kernel.GROUP_SIZE);
    }
}
