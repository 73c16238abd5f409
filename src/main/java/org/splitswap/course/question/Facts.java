package org.splitswap.course.question;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.profile.DisplayStats;
import org.splitswap.run.profile.Profile;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.HazardGroup;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;
import org.splitswap.show.narrate.pool.CommonSentences;
import org.splitswap.show.narrate.pool.Notation;

/** What a lesson can quote from a run, so that none of its numbers is written down. */
public final class Facts {
    /** What a fact's number counts. Text has no number, unless it is an address. */
    public enum Unit {
        BYTES,
        NANOS,
        COUNT,
        SHARE,
        TEXT
    }

    /** A fact in words and, unless it is NaN, as a number. */
    public record Quantity(double value, Unit unit, String words) {
        /** The ratio of this to another, to two significant digits. */
        public String over(Quantity under) {
            double ratio = value / under.value();
            if (!Double.isFinite(ratio)) {
                throw new BadInputException("%s / %s is not a number".formatted(words, under.words()));
            }
            return Counts.significant(ratio, 2);
        }

        static Quantity bytes(long bytes) {
            return new Quantity(bytes, Unit.BYTES, Sizes.format(bytes));
        }

        static Quantity nanos(long nanos) {
            return new Quantity(nanos, Unit.NANOS, Times.format(nanos));
        }

        static Quantity count(long count) {
            return new Quantity(count, Unit.COUNT, Counts.format(count));
        }

        static Quantity share(double share) {
            return new Quantity(share, Unit.SHARE, Counts.percent(share));
        }

        static Quantity text(String words) {
            return new Quantity(Double.NaN, Unit.TEXT, words);
        }
    }

    /** A cursor in a run. Each part throws {@link NoSuchElementException} where there is no such thing. */
    public record RunPosition(Run run, int cursor) {
        Event event() {
            if (cursor == Trace.START) {
                throw new NoSuchElementException();
            }
            return run.trace().get(cursor).event();
        }

        <E extends Event> E event(Class<E> type) {
            if (!type.isInstance(event())) {
                throw new NoSuchElementException();
            }
            return type.cast(event());
        }

        PoolView pool() {
            return run.trace().stateAt(cursor).pool();
        }

        Notation notation() {
            return Notation.of(run.layout());
        }

        Quantity address(long offset) {
            return new Quantity(
                    (double) (run.layout().conventions().base() + offset),
                    Unit.TEXT,
                    notation().address(offset));
        }

        /** A program may ignore the scenario's number. */
        int sets() {
            RingSettings ring = run.ring().orElseThrow();
            return ring.program().isPresent() ? run.end().ring().sets().size() : ring.sets();
        }

        FrameStats frames() {
            return run.timeline().stats().orElseThrow();
        }

        DisplayStats display() {
            return DisplayStats.of(run).orElseThrow();
        }

        /** The same, if it showed so many frames. */
        DisplayStats display(int leastShown) {
            return DisplayStats.of(run)
                    .filter(display -> display.shown() >= leastShown)
                    .orElseThrow();
        }

        /** The pace of a pipeline that drew enough frames to have one. */
        FramePace pace() {
            return FramePace.of(run).filter(FramePace::hasPeriod).orElseThrow();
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

    /** For the facts whose names do not read as nouns by themselves. */
    private static final Map<String, String> NOUNS = Map.ofEntries(
            Map.entry("upload", "upload time"),
            Map.entry("compute", "compute time"),
            Map.entry("readback", "readback time"),
            Map.entry("render", "render time"),
            Map.entry("allocation", "allocation time"),
            Map.entry("peak", "peak use of the pool"),
            Map.entry("free", "free memory"),
            Map.entry("allocated", "allocated memory"),
            Map.entry("asked", "memory asked for"),
            Map.entry("largest-free", "largest free block"),
            Map.entry("moved", "memory moved"),
            Map.entry("blocks", "number of blocks"),
            Map.entry("requested", "size requested"),
            Map.entry("lost", "memory lost to rounding"),
            Map.entry("sets", "number of sets"),
            Map.entry("all-stages", "sum of the stages"),
            Map.entry("frames", "number of frames"),
            Map.entry("hazards", "number of hazards"),
            Map.entry("chunks", "number of chunks"),
            Map.entry("shown", "number of frames shown"),
            Map.entry("dropped", "number of frames dropped"),
            Map.entry("torn", "number of frames torn on screen"),
            Map.entry("shown-period", "period on screen"),
            Map.entry("shown-latency", "latency to the screen"),
            Map.entry("frame-rate", "number of frames shown a second"));

    static {
        ofTheEvent();
        ofThePool();
        ofTheRun();
        ofTheLoop();
        TotalFacts.addTo(ALL);
        LaunchFacts.addTo(ALL);
    }

    private Facts() {}

    public static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    public static String parse(String text) {
        String words = text.strip().replaceAll("\\s+", " ");
        return LaunchFacts.valueNamed(words).isPresent()
                ? words
                : Keywords.match(words.replace(' ', '-'), "fact", names());
    }

    /** What a sentence calls a fact, after "the". */
    public static String noun(String fact) {
        return NOUNS.getOrDefault(fact, TotalFacts.NOUNS.getOrDefault(fact, fact.replace('-', ' ')));
    }

    public static Quantity of(String fact, RunPosition position) {
        try {
            Quantity found = LaunchFacts.valueNamed(fact)
                    .orElseGet(() -> requireNonNull(ALL.get(fact)))
                    .apply(position);
            return found.unit() == Unit.BYTES
                    ? new Quantity(
                            found.value(), Unit.BYTES, position.notation().size((long) found.value()))
                    : found;
        } catch (NoSuchElementException e) {
            throw new BadInputException("this run has no '" + fact + "' at that point");
        }
    }

    /** A steady figure or, where that is not known, the one that was seen, marked as such. */
    private static Quantity paced(FramePace pace, ToLongFunction<FramePace> figure) {
        long nanos = figure.applyAsLong(pace);
        return new Quantity(
                nanos, Unit.NANOS, Times.format(nanos) + (pace.steady().isPresent() ? "" : pace.caveat()));
    }

    private static void ofTheEvent() {
        ALL.put("sentence", position -> Quantity.text(new Narrator(position.run()).sentenceAt(position.cursor())));
        ALL.put("time", position -> Quantity.nanos(position.run().trace().timeAt(position.cursor())));
        ALL.put(
                "name",
                position -> Quantity.text(
                        position.event() instanceof PoolEvent change
                                ? change.owner().orElseThrow()
                                : EventAnchor.names(position.event(), "").get(0)));
        ALL.put("requested", position -> Quantity.bytes(position.request().requested()));
        ALL.put(
                "block",
                position -> Quantity.bytes(
                        position.event() instanceof PoolEvent.OnExtent change
                                ? change.extent().size()
                                : position.request().blockSize()));
        ALL.put(
                "lost",
                position -> Quantity.bytes(
                        position.request().blockSize() - position.request().requested()));
        ALL.put(
                "offset",
                position -> position.address(
                        position.event(PoolEvent.OnExtent.class).extent().offset()));
        ALL.put(
                "buddy",
                position -> position.address(position.event(PoolEvent.OnExtent.class)
                        .extent()
                        .buddy()
                        .offset()));
        ALL.put(
                "smallest-pool",
                position -> Quantity.bytes(position.run()
                        .advice()
                        .getOrDefault(position.run().trace().stepAt(position.cursor()), Advice.NONE)
                        .poolSize()
                        .orElseThrow()));
    }

    private static void ofThePool() {
        ALL.put("pool-size", position -> Quantity.bytes(position.run().layout().size()));
        ALL.put("min-block", position -> Quantity.bytes(position.run().layout().minBlock()));
        ALL.put("max-block", position -> Quantity.bytes(position.run().layout().maxBlock()));
        ALL.put("blocks", position -> Quantity.count(position.pool().blocks().size()));
        ALL.put("asked", position -> Quantity.bytes(position.pool().requestedBytes()));
        ALL.put("allocated", position -> Quantity.bytes(position.pool().allocatedBytes()));
        ALL.put("free", position -> Quantity.bytes(position.pool().freeBytes()));
        ALL.put("largest-free", position -> Quantity.bytes(position.pool().largestFree()));
        ALL.put("rounding", position -> Quantity.bytes(position.pool().roundingBytes()));
        ALL.put("fragmentation", position -> Quantity.share(position.pool().fragmentation()));
        ALL.put(
                "internal-fragmentation",
                position -> Quantity.bytes(position.pool().roundingBytes()));
        ALL.put(
                "external-fragmentation",
                position -> Quantity.share(position.pool().commonFragmentation()));
        ALL.put(
                "allocator",
                position -> Quantity.text(
                        CommonSentences.name(position.run().layout().allocator())));
        ALL.put(
                "hole",
                position ->
                        Quantity.bytes(position.event(PoolEvent.Allocate.class).hole()));
        ALL.put(
                "searched",
                position ->
                        Quantity.count(position.event(PoolEvent.Allocate.class).searched()));
        ALL.put("moved", position -> Quantity.bytes(position.pool().movedBytes()));
    }

    private static void ofTheRun() {
        ALL.put("device", position -> Quantity.text(position.run().device().badge()));
        ALL.put("peak", position -> Quantity.bytes(position.run().history().peakAllocated()));
        ALL.put("makespan", position -> Quantity.nanos(position.run().timeline().endNanos()));
        ALL.put("critical-path", position -> {
            GraphResult tasks = position.run().tasks().orElseThrow();
            return Quantity.nanos(
                    tasks.graph().remainingNanos(tasks.criticalPath().get(0)));
        });
        ALL.put("sets", position -> Quantity.count(position.sets()));
        ALL.put(
                "points",
                position -> Quantity.count(position.run().map().orElseThrow().points()));
        ALL.put(
                "budget",
                position -> Quantity.nanos(position.run().ring().orElseThrow().budgetNanos()));
        ALL.put("period", position -> paced(position.pace(), FramePace::periodNanos));
        ALL.put("latency", position -> paced(FramePace.of(position.run()).orElseThrow(), FramePace::latencyNanos));
        for (Stage stage : Stage.values()) {
            ALL.put(
                    stage.lane(),
                    position -> Quantity.nanos(position.frames().stages().nanos(stage)));
        }
        ALL.put(
                "all-stages",
                position -> Quantity.nanos(position.frames().stages().sum()));
        ALL.put(
                "longest-stage",
                position -> Quantity.text(position.frames().stages().longest().lane()));
        ALL.put(
                "bottleneck",
                position -> Quantity.text(Profile.of(position.run()).bottleneck()));
        ALL.put(
                "allocation",
                position -> Quantity.nanos(
                        Math.round(Summary.allocationNanos(position.run()).orElseThrow())));
        for (EventType type : EventType.values()) {
            ALL.put(
                    "count-" + type.word(),
                    position -> Quantity.count(IntStream.rangeClosed(0, position.cursor())
                            .filter(index -> type.matches(
                                    position.run().trace().get(index).event()))
                            .count()));
        }
    }

    private static void ofTheLoop() {
        ALL.put(
                "total-time",
                position -> Quantity.nanos(position.run().timeline().endNanos()));
        ALL.put(
                "frames",
                position -> Quantity.count(
                        position.run().timeline().stats().map(FrameStats::count).orElse(0)));
        ALL.put(
                "chunks",
                position -> Quantity.count(position.run().ring().orElseThrow().chunks()));
        ALL.put(
                "hazards",
                position -> Quantity.count(HazardGroup.all(position.run()).size()));
        ALL.put(
                "interval",
                position -> Quantity.nanos(
                        position.run().ring().orElseThrow().intervalNanos().orElseThrow()));
        ALL.put(
                "throughput",
                position -> Quantity.count(
                        Math.round((double) Times.SECOND / position.pace().periodNanos())));
        ALL.put("longest-stage-time", position -> {
            StageTimes stages = position.frames().stages();
            return Quantity.nanos(stages.nanos(stages.longest()));
        });
        ALL.put(
                "refresh-time",
                position -> Quantity.nanos(position.display().settings().refreshNanos(1)));
        ALL.put(
                "refresh-rate",
                position ->
                        Quantity.count(Math.round(position.display().settings().hertz())));
        ALL.put("shown", position -> Quantity.count(position.display().shown()));
        ALL.put("dropped", position -> Quantity.count(position.display().dropped()));
        ALL.put("torn", position -> Quantity.count(position.display().torn()));
        ALL.put("shown-period", position -> Quantity.nanos(position.display(2).periodNanos()));
        ALL.put("shown-latency", position -> Quantity.nanos(position.display(1).latencyNanos()));
        ALL.put(
                "frame-rate",
                position -> Quantity.count(Math.round(position.display(2).framesPerSecond())));
    }
}
