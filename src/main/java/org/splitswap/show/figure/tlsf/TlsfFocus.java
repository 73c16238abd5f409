package org.splitswap.show.figure.tlsf;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.tlsf.SizeClass;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;
import org.splitswap.runtime.memory.tlsf.TlsfState;
import org.splitswap.show.figure.Viewpoint;

/**
 * What the picture of TLSF points at, at one event.
 *
 * @param blockSize of the request that is under way or has just been settled
 * @param search that request's, once it has begun
 * @param swept how far the search has got, from 0 to 1
 * @param listed the class whose list is shown
 * @param hole the one of that list that the event is about
 * @param filed a hole that has just been filed
 * @param lists the pool from which the list is shown. A request keeps showing the list as its search found it.
 */
record TlsfFocus(
        OptionalLong blockSize,
        Optional<TlsfEvent.Search> search,
        double swept,
        Optional<SizeClass> listed,
        Optional<Extent> hole,
        Optional<Extent> filed,
        TlsfState lists) {

    static TlsfFocus of(Viewpoint viewpoint, TlsfState before, TlsfState after) {
        Event event = viewpoint.event().orElse(null);
        if (event instanceof PoolEvent.RoundUp request) {
            return new TlsfFocus(
                    OptionalLong.of(request.blockSize()),
                    Optional.empty(),
                    0,
                    Optional.of(SizeClass.sureToHold(request.blockSize())),
                    Optional.empty(),
                    Optional.empty(),
                    after);
        }
        if (event instanceof TlsfEvent.Merge merge) {
            return onHole(merge.neighbour(), Optional.empty(), before);
        }
        if (event instanceof TlsfEvent.Insert insert) {
            return onHole(insert.extent(), Optional.of(insert.extent()), after);
        }
        int searched = viewpoint.cursor();
        if (event instanceof PoolEvent.Allocate || event instanceof PoolEvent.OutOfMemory) {
            searched--;
        }
        Optional<Extent> rest = Optional.empty();
        if (viewpoint.eventAt(searched).orElse(null) instanceof TlsfEvent.Split split) {
            rest = Optional.of(split.rest());
            searched--;
        }
        if (viewpoint.eventAt(searched).orElse(null) instanceof TlsfEvent.Search search) {
            TlsfState then = searched >= viewpoint.cursor() - 1
                    ? before
                    : (TlsfState) viewpoint.run().trace().stateAt(searched).pool();
            double swept = viewpoint.progressOf(searched);
            Optional<Extent> hole = swept < TlsfBitmaps.ARRIVES ? Optional.empty() : search.hole();
            return new TlsfFocus(
                    OptionalLong.of(search.blockSize()),
                    Optional.of(search),
                    swept,
                    Optional.of(hole.isPresent() ? search.found().orElseThrow() : search.wanted()),
                    hole,
                    rest,
                    then);
        }
        Optional<SizeClass> highest = after.unfiled().isPresent() || after.largestFree() == 0
                ? Optional.empty()
                : Optional.of(SizeClass.of(after.largestFree()));
        return new TlsfFocus(
                OptionalLong.empty(), Optional.empty(), 0, highest, Optional.empty(), Optional.empty(), after);
    }

    private static TlsfFocus onHole(Extent hole, Optional<Extent> filed, TlsfState lists) {
        return new TlsfFocus(
                OptionalLong.empty(),
                Optional.empty(),
                0,
                Optional.of(SizeClass.of(hole.size())),
                Optional.of(hole),
                filed,
                lists);
    }

    /** Where the search starts. */
    Optional<SizeClass> wanted() {
        return blockSize.stream().mapToObj(SizeClass::sureToHold).findFirst();
    }

    /** A hole that would hold the request, and that its search never sees. */
    Optional<Extent> passedOver() {
        return search.flatMap(made -> lists.passedOver(made.blockSize()));
    }

    /** The classes that must have a row, the most needed first. */
    Stream<SizeClass> classes() {
        return Stream.of(
                        wanted(),
                        listed,
                        search.flatMap(TlsfEvent.Search::found),
                        filed.map(extent -> SizeClass.of(extent.size())),
                        passedOver().map(extent -> SizeClass.of(extent.size())))
                .flatMap(Optional::stream);
    }
}
