package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.stream.IntStream;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;

/** What PyTorch's cache adds to a report. */
final class CachingFields implements AllocatorFields {
    @Override
    public void event(PoolEvent event, JsonGenerator json) throws IOException {
        if (event instanceof PoolEvent.Allocate allocate) {
            json.writeNumberField("hole", allocate.hole());
        } else if (event instanceof CachingEvent.Cached hit) {
            write(hit.pool(), json);
        } else if (event instanceof CachingEvent.NewSegment fresh) {
            write(fresh.pool(), json);
        } else if (event instanceof CachingEvent.Release release) {
            write(release.pool(), json);
        } else if (event instanceof CachingEvent.Miss miss) {
            write(miss.pool(), json);
            json.writeNumberField("segment", miss.segmentSize());
        } else if (event instanceof CachingEvent.Refused refusal) {
            write(refusal.pool(), json);
            json.writeNumberField("segment", refusal.segmentSize());
            json.writeNumberField("cardFree", refusal.cardFree());
        }
    }

    @Override
    public void pool(Run run, JsonGenerator json) throws IOException {
        CachingState end = (CachingState) run.end().pool();
        json.writeNumberField("reserved", end.reservedBytes());
    }

    @Override
    public void report(Run run, JsonGenerator json) throws IOException {
        if (((CachingState) run.end().pool()).recording().isPresent()) {
            long allocations = count(run, PoolEvent.Allocate.class);
            json.writeObjectFieldStart("snapshot");
            json.writeNumberField("allocations", allocations);
            json.writeNumberField("predicted", allocations - count(run, CachingEvent.Unpredicted.class));
            json.writeEndObject();
        }
    }

    private static long count(Run run, Class<? extends PoolEvent> type) {
        return IntStream.range(0, run.trace().size())
                .filter(index -> type.isInstance(run.trace().get(index).event()))
                .count();
    }

    private static void write(BlockPool pool, JsonGenerator json) throws IOException {
        json.writeNumberField("stream", pool.stream());
        json.writeStringField("pool", Keywords.of(pool.kind()));
    }
}
