package org.splitswap.course.question;

import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.runtime.memory.slab.SlabState;
import org.splitswap.runtime.memory.tlsf.SizeClass;
import org.splitswap.runtime.memory.tlsf.TlsfState;

/** The {@link Facts} about the size class of an event's block, under slab and TLSF. */
final class ClassFacts {
    private ClassFacts() {}

    static void addTo(Map<String, Function<Facts.RunPosition, Facts.Quantity>> all) {
        all.put("slab-objects", at -> Facts.Quantity.count(slab(at).capacity()));
        all.put(
                "class-start",
                at -> Facts.Quantity.bytes(SizeClass.of(tlsfSize(at)).least()));
        all.put(
                "class-width",
                at -> Facts.Quantity.bytes(SizeClass.of(tlsfSize(at)).width()));
        all.put(
                "search-start",
                at -> Facts.Quantity.bytes(SizeClass.sureToHold(tlsfSize(at)).least()));
    }

    private static Slab slab(Facts.RunPosition at) {
        if (at.pool() instanceof SlabState slabs) {
            return slabs.slabAt(at.event(PoolEvent.OnExtent.class).extent().offset())
                    .orElseThrow();
        }
        throw new NoSuchElementException();
    }

    private static long tlsfSize(Facts.RunPosition at) {
        if (at.pool() instanceof TlsfState) {
            return at.request().blockSize();
        }
        throw new NoSuchElementException();
    }
}
