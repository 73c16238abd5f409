package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.slab.SlabEvent;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;

/** What one family of allocators adds to a report, beside the name, offset and size that any event has. */
interface AllocatorFields {
    /** For a family that adds nothing. */
    AllocatorFields NONE = (event, json) -> {};

    static AllocatorFields of(AllocatorKind allocator) {
        return switch (allocator) {
            case BUDDY -> AllocatorFields::buddy;

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> AllocatorFields::fit;

            case ARENA -> NONE;

            case SLAB -> AllocatorFields::slab;

            case TLSF -> AllocatorFields::tlsf;

            case PYTORCH -> new CachingFields();
        };
    }

    void event(PoolEvent event, JsonGenerator json) throws IOException;

    /** Further fields of {@code pool}. */
    default void pool(Run run, JsonGenerator json) throws IOException {}

    /** Further fields of the report itself. */
    default void report(Run run, JsonGenerator json) throws IOException {}

    private static void buddy(PoolEvent event, JsonGenerator json) throws IOException {
        if (event instanceof BuddyEvent.BuddyTest test) {
            json.writeStringField("buddy", Keywords.of(test.verdict()));
        }
    }

    private static void slab(PoolEvent event, JsonGenerator json) throws IOException {
        buddy(event, json);
        if (event instanceof SlabEvent.OfCache own) {
            json.writeNumberField("objectSize", own.objectSize());
        }
    }

    private static void tlsf(PoolEvent event, JsonGenerator json) throws IOException {
        if (event instanceof TlsfEvent.Search search) {
            json.writeNumberField("fromClass", search.wanted().least());
        } else if (event instanceof PoolEvent.Allocate allocate) {
            json.writeNumberField("hole", allocate.hole());
        }
    }

    private static void fit(PoolEvent event, JsonGenerator json) throws IOException {
        if (event instanceof PoolEvent.Allocate allocate) {
            json.writeNumberField("hole", allocate.hole());
            json.writeNumberField("searched", allocate.searched());
        }
    }
}
