package org.splitswap.course.question;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Profile;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.GraphResult;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.runtime.memory.buddy.PoolState;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

/** What a lesson can quote from a run, so that none of its numbers is written down. */
public final class Facts {
    /** A fact in words and, unless it is NaN, as a number. */
    public record Quantity(double value, String words) {
        /** The ratio of this to another, to two significant digits. */
        public String over(Quantity under) {
            double ratio = value / under.value();
            if (!Double.isFinite(ratio)) {
                throw new BadInputException("%s / %s is not a number".formatted(words, under.words()));
            }
            return BigDecimal.valueOf(ratio)
                    .round(new MathContext(2))
                    .stripTrailingZeros()
                    .toPlainString();
        }

        static Quantity bytes(long bytes) {
            return new Quantity(bytes, Sizes.format(bytes));
        }

        static Quantity nanos(long nanos) {
            return new Quantity(nanos, Times.format(nanos));
        }

        static Quantity count(long count) {
            return new Quantity(count, Counts.format(count));
        }

        static Quantity share(double share) {
            return new Quantity(share, Counts.percent(share));
        }

        static Quantity text(String words) {
            return new Quantity(Double.NaN, words);
        }
    }

    /** A cursor in a run. Each part throws {@link NoSuchElementException} where there is no such thing. */
    public record RunPosition(Run run, int cursor) {
        Event event() {
            return Optional.of(cursor)
                    .filter(at -> at != Trace.START)
                    .map(at -> run.trace().get(at).event())
                    .orElseThrow();
        }

        <E extends Event> E event(Class<E> type) {
            return Optional.of(event()).filter(type::isInstance).map(type::cast).orElseThrow();
        }

        PoolState pool() {
            return run.trace().stateAt(cursor).pool();
        }

        FrameStats frames() {
            return run.timeline().stats().orElseThrow();
        }

        /** The request that the event is about, as it was rounded. */
        PoolEvent.RoundUp request() {
            if (event() instanceof PoolEvent.OutOfMemory failure) {
                return new PoolEvent.RoundUp(
                        failure.name(),
                        failure.noFit().requested(),
                        failure.noFit().blockSize());
            }
            return event() instanceof PoolEvent.OnBlock change
                    ? new PoolEvent.RoundUp(
                            change.block().name(),
                            change.block().requested(),
                            change.block().size())
                    : event(PoolEvent.RoundUp.class);
        }
    }

    private static final Map<String, Function<RunPosition, Quantity>> ALL = new LinkedHashMap<>();

    static {
        ofTheEvent();
        ofThePool();
        ofTheRun();
    }

    private Facts() {}

    public static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    public static String parse(String text) {
        return Keywords.match(text.strip().replaceAll("\\s+", "-"), "fact", names());
    }

    public static Quantity of(String fact, RunPosition spot) {
        try {
            return requireNonNull(ALL.get(fact)).apply(spot);
        } catch (NoSuchElementException e) {
            throw new BadInputException("this run has no '" + fact + "' at that point");
        }
    }

    private static void ofTheEvent() {
        ALL.put("sentence", spot -> Quantity.text(new Narrator(spot.run()).sentenceAt(spot.cursor())));
        ALL.put("time", spot -> Quantity.nanos(spot.run().trace().timeAt(spot.cursor())));
        ALL.put(
                "name",
                spot -> Quantity.text(
                        spot.event() instanceof PoolEvent change
                                ? change.owner().orElseThrow()
                                : EventAnchor.names(spot.event(), "").get(0)));
        ALL.put("requested", spot -> Quantity.bytes(spot.request().requested()));
        ALL.put(
                "block",
                spot -> Quantity.bytes(
                        spot.event() instanceof PoolEvent.OnExtent change
                                ? change.extent().size()
                                : spot.request().blockSize()));
        ALL.put(
                "lost",
                spot -> Quantity.bytes(
                        spot.request().blockSize() - spot.request().requested()));
        ALL.put(
                "offset",
                spot -> Quantity.text(Sizes.exact(
                        spot.event(PoolEvent.OnExtent.class).extent().offset())));
        ALL.put(
                "buddy",
                spot -> Quantity.text(Sizes.exact(
                        spot.event(PoolEvent.OnExtent.class).extent().buddy().offset())));
        ALL.put(
                "smallest-pool",
                spot -> Quantity.bytes(spot.run()
                        .advice()
                        .getOrDefault(spot.run().trace().stepAt(spot.cursor()), Advice.NONE)
                        .poolSize()
                        .orElseThrow()));
    }

    private static void ofThePool() {
        ALL.put("pool-size", spot -> Quantity.bytes(spot.run().layout().size()));
        ALL.put("min-block", spot -> Quantity.bytes(spot.run().layout().minBlock()));
        ALL.put("max-block", spot -> Quantity.bytes(spot.run().layout().maxBlock()));
        ALL.put("blocks", spot -> Quantity.count(spot.pool().blocks().size()));
        ALL.put("asked", spot -> Quantity.bytes(spot.pool().requestedBytes()));
        ALL.put("allocated", spot -> Quantity.bytes(spot.pool().allocatedBytes()));
        ALL.put("free", spot -> Quantity.bytes(spot.pool().freeBytes()));
        ALL.put("largest-free", spot -> Quantity.bytes(spot.pool().largestFree()));
        ALL.put("rounding", spot -> Quantity.bytes(spot.pool().roundingBytes()));
        ALL.put("fragmentation", spot -> Quantity.share(spot.pool().fragmentation()));
        ALL.put("moved", spot -> Quantity.bytes(spot.pool().movedBytes()));
    }

    private static void ofTheRun() {
        ALL.put("device", spot -> Quantity.text(spot.run().device().badge()));
        ALL.put("peak", spot -> Quantity.bytes(spot.run().history().peakAllocated()));
        ALL.put("makespan", spot -> Quantity.nanos(spot.run().timeline().endNanos()));
        ALL.put("critical-path", spot -> {
            GraphResult tasks = spot.run().tasks().orElseThrow();
            return Quantity.nanos(
                    tasks.graph().remainingNanos(tasks.criticalPath().get(0)));
        });
        ALL.put("sets", spot -> Quantity.count(spot.run().ring().orElseThrow().sets()));
        ALL.put("points", spot -> Quantity.count(spot.run().map().orElseThrow().points()));
        ALL.put("budget", spot -> Quantity.nanos(spot.run().ring().orElseThrow().budgetNanos()));
        ALL.put("period", spot -> Quantity.nanos(spot.frames().periodNanos()));
        ALL.put("latency", spot -> Quantity.nanos(spot.frames().latencyNanos()));
        for (Stage stage : Stage.values()) {
            ALL.put(stage.lane(), spot -> Quantity.nanos(spot.frames().stages().nanos(stage)));
        }
        ALL.put("all-stages", spot -> Quantity.nanos(spot.frames().stages().sum()));
        ALL.put(
                "longest-stage",
                spot -> Quantity.text(spot.frames().stages().longest().lane()));
        ALL.put("bottleneck", spot -> Quantity.text(Profile.of(spot.run()).bottleneck()));
        ALL.put(
                "allocation",
                spot -> Quantity.nanos(
                        Math.round(Summary.allocationNanos(spot.run()).orElseThrow())));
        for (EventType type : EventType.values()) {
            ALL.put(
                    "count-" + type.word(),
                    spot -> Quantity.count(IntStream.rangeClosed(0, spot.cursor())
                            .filter(index ->
                                    type.matches(spot.run().trace().get(index).event()))
                            .count()));
        }
    }
}
