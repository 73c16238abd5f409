package org.splitswap.show.narrate;

import static org.splitswap.base.Times.format;

import java.util.OptionalLong;
import org.splitswap.run.profile.Profile;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;

/** Why a pipeline has the steady period and latency that it has. */
public record PaceSentences(Run run, FramePace pace) {
    /** A device's figures scatter by about this share, so one that is this near to a formula's agrees with it. */
    private static final double NEAR = 0.02;

    public String period() {
        StageTimes stages = pace.seen().stages();
        if (!ring().isPlainRing()) {
            return periodSeen();
        }
        String formula = "max(longest stage, sum / sets) = max(%s, %s / %s) = %s"
                .formatted(format(longest()), format(stages.sum()), ring().sets(), format(bound()));
        if (ring().fault() == Fault.NO_BACKPRESSURE) {
            return "Frames are asked for only every %s, and each leaves in time for the next."
                    .formatted(format(pace.periodNanos()));
        }
        return pace.periodNanos() < (1 - NEAR) * bound()
                ? "The formula gives %s. So short a run can beat that a little.".formatted(formula)
                : isHeldBack()
                        ? "At best the period is %s, but %s.".formatted(formula, heldBack())
                        : "This loop keeps a whole set through all four stages, so the period is " + formula + ".";
    }

    /** Other loops have no formula. */
    private String periodSeen() {
        String stage = pace.seen().stages().longest().lane();
        if (exceeds(pace.periodNanos(), longest())) {
            return "The period is %s. The longest stage, the %s, needs only %s of that, and the bottleneck is %s."
                    .formatted(
                            format(pace.periodNanos()),
                            stage,
                            format(longest()),
                            Profile.of(run).bottleneck());
        }
        return exceeds(longest(), pace.periodNanos())
                ? "The period is %s, less than the %s of the %s, because its commands overlap here."
                        .formatted(format(pace.periodNanos()), format(longest()), stage)
                : "The period is the longest stage, %s, because this loop never lets the %s lane stand idle."
                        .formatted(format(pace.periodNanos()), stage);
    }

    private String latencySeen(long sum) {
        if (exceeds(pace.latencyNanos(), sum)) {
            return "The stages take %s, and a frame waits %s more between them."
                    .formatted(format(sum), format(pace.latencyNanos() - sum));
        }
        return exceeds(sum, pace.latencyNanos())
                ? "The stages take %s in all, but a frame's commands overlap, which saves %s."
                        .formatted(format(sum), format(sum - pace.latencyNanos()))
                : "A frame takes as long as its stages in a row, %s.".formatted(format(pace.latencyNanos()));
    }

    public String latency() {
        long sum = pace.seen().stages().sum();
        if (!ring().isPlainRing()) {
            return latencySeen(sum);
        }
        boolean queues = !run.device().isMeasured() || (ring().sets() > 1 && ring().fault() != Fault.WAIT_ON_BACK);
        return exceeds(pace.latencyNanos(), sum)
                ? "The stages take %s, and a frame waits %s more %s."
                        .formatted(
                                format(sum),
                                format(pace.latencyNanos() - sum),
                                queues
                                        ? "for lanes that earlier frames still use"
                                        : "to be handed from one lane to the next")
                : "A frame goes through all four stages, and waits for %s on the way."
                        .formatted(run.device().isMeasured() ? "next to nothing" : "nothing");
    }

    /** The shortest period that the stages and the sets allow the plain ring. */
    public long bound() {
        return Math.max(longest(), pace.seen().stages().sum() / ring().sets());
    }

    public boolean isHeldBack() {
        return exceeds(pace.periodNanos(), bound());
    }

    /** Why the period is longer than its {@link #bound}, as a clause. */
    public String heldBack() {
        OptionalLong tick = run.device().isMeasured()
                ? ring().intervalNanos()
                : ring().tickNanos(pace.seen().stages());
        if (tick.isPresent() && !exceeds(pace.periodNanos(), tick.getAsLong())) {
            return "a frame is asked for only every " + format(tick.getAsLong());
        }
        if (ring().fault() == Fault.WAIT_ON_BACK && ring().sets() > 1) {
            return "this loop never has two frames in flight";
        }
        return ring().dropsFrames() && ring().tickNanos(pace.seen().stages()).isPresent()
                ? "a set that comes free stands empty until the next tick"
                : "this run loses time between the stages";
    }

    /** Why the run's own figures are others, after a space. Nothing if it has settled. */
    public String startUp() {
        return pace.phase() != FramePace.Phase.START_UP || pace.steady().isEmpty()
                ? ""
                : " This run ends during start-up, when the period is still %s and the latency %s."
                        .formatted(
                                format(pace.seen().periodNanos()),
                                format(pace.seen().latencyNanos()));
    }

    /** The model's figures are exact. */
    private boolean exceeds(long nanos, long other) {
        return nanos > (run.device().isMeasured() ? (1 + NEAR) * other : other + 1);
    }

    private long longest() {
        return pace.seen().stages().nanos(pace.seen().stages().longest());
    }

    private RingSettings ring() {
        return run.ring().orElseThrow();
    }
}
