package org.splitswap.course.question;

import static org.splitswap.course.question.Facts.Quantity.bytes;
import static org.splitswap.course.question.Facts.Quantity.count;
import static org.splitswap.course.question.Facts.Quantity.share;

import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.runtime.memory.slab.SlabState;
import org.splitswap.runtime.memory.tlsf.SizeClass;
import org.splitswap.runtime.memory.tlsf.TlsfState;
import org.splitswap.runtime.sched.SchedulerSettings;

/** The {@link Facts} that count over a pool or a task graph, and those of a block's size class. */
final class TotalFacts {
    /** For those whose names do not read as nouns by themselves. */
    static final Map<String, String> NOUNS = Map.ofEntries(
            Map.entry("holes", "number of holes"),
            Map.entry("segments", "number of segments"),
            Map.entry("slabs", "number of slabs"),
            Map.entry("slab-pages", "memory in slabs"),
            Map.entry("reserved", "reserved memory"),
            Map.entry("cached", "memory that is reserved but not allocated"),
            Map.entry("waste", "share of the allocated memory that is lost to rounding"),
            Map.entry("peak-asked", "most memory asked for at once"),
            Map.entry("peak-reserved", "most memory reserved at once"),
            Map.entry("peak-rounding", "most internal fragmentation at once"),
            Map.entry("steps", "number of steps"),
            Map.entry("failures", "number of requests refused"),
            Map.entry("searched", "number of holes looked at"),
            Map.entry("total-searched", "number of holes looked at by all requests served"),
            Map.entry("most-searched", "number of holes looked at by any one request served"),
            Map.entry("streams", "number of streams"),
            Map.entry("workers", "number of workers"),
            Map.entry("lanes", "number of lanes"));

    private TotalFacts() {}

    static void addTo(Map<String, Function<Facts.RunPosition, Facts.Quantity>> all) {
        all.put("holes", at -> count(at.pool().holes().size()));
        all.put("segments", at -> count(at.pool().segments().size()));
        all.put("slabs", at -> count(slabs(at).slabs().size()));
        all.put("slab-pages", at -> bytes(slabs(at).pages().allocatedBytes()));
        all.put("slab-objects", at -> count(slabOfTheEvent(at).capacity()));
        all.put("class-start", at -> bytes(SizeClass.of(tlsfBlock(at)).least()));
        all.put("class-width", at -> bytes(SizeClass.of(tlsfBlock(at)).width()));
        all.put("search-start", at -> bytes(SizeClass.sureToHold(tlsfBlock(at)).least()));
        all.put("reserved", at -> bytes(at.pool().reservedBytes()));
        all.put("cached", at -> bytes(at.pool().reservedBytes() - at.pool().allocatedBytes()));
        all.put(
                "waste",
                at -> share((double) at.pool().roundingBytes()
                        / Math.max(1, at.pool().allocatedBytes())));
        all.put("peak-asked", at -> bytes(at.run().history().peakRequested()));
        all.put("peak-reserved", at -> bytes(at.run().history().peakReserved()));
        all.put(
                "peak-rounding",
                at -> bytes(upTo(at, PoolEvent.class)
                        .mapToLong(
                                index -> at.run().trace().stateAt(index).pool().roundingBytes())
                        .max()
                        .orElse(0)));
        all.put("steps", at -> count(at.run().scenario().steps().size()));
        all.put("failures", at -> count(upTo(at, PoolEvent.OutOfMemory.class).count()));
        all.put("total-searched", at -> count(searches(at).sum()));
        all.put("most-searched", at -> count(searches(at).max().orElse(0)));
        all.put("streams", at -> count(scheduler(at).streams()));
        all.put("workers", at -> count(scheduler(at).workers()));
        all.put(
                "lanes",
                at -> count((long) scheduler(at).streams() + scheduler(at).workers()));
    }

    private static SlabState slabs(Facts.RunPosition at) {
        if (at.pool() instanceof SlabState slabs) {
            return slabs;
        }
        throw new NoSuchElementException();
    }

    private static Slab slabOfTheEvent(Facts.RunPosition at) {
        return slabs(at)
                .slabAt(at.event(PoolEvent.OnExtent.class).extent().offset())
                .orElseThrow();
    }

    private static long tlsfBlock(Facts.RunPosition at) {
        if (at.pool() instanceof TlsfState) {
            return at.request().blockSize();
        }
        throw new NoSuchElementException();
    }

    private static SchedulerSettings scheduler(Facts.RunPosition at) {
        return at.run().tasks().orElseThrow().settings();
    }

    private static LongStream searches(Facts.RunPosition at) {
        return upTo(at, PoolEvent.Allocate.class)
                .mapToLong(index ->
                        ((PoolEvent.Allocate) at.run().trace().get(index).event()).searched());
    }

    private static IntStream upTo(Facts.RunPosition at, Class<? extends Event> type) {
        return IntStream.rangeClosed(0, at.cursor())
                .filter(index -> type.isInstance(at.run().trace().get(index).event()));
    }
}
