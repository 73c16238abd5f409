package org.splitswap.show.narrate;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.arena.ArenaEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.slab.SlabEvent;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** The kinds of event, as reports and menus name them. */
public enum EventType {
    ROUND_UP(PoolEvent.RoundUp.class),
    SPLIT(BuddyEvent.Split.class, CachingEvent.Cut.class, TlsfEvent.Split.class),
    ALLOCATE(PoolEvent.Allocate.class),
    OUT_OF_MEMORY(PoolEvent.OutOfMemory.class),
    FREE(PoolEvent.Free.class),
    NOTHING_TO_FREE(PoolEvent.NothingToFree.class),
    ALREADY_ALLOCATED(PoolEvent.AlreadyAllocated.class),
    NOT_OFFERED(PoolEvent.NotOffered.class),
    BUDDY_TEST(BuddyEvent.BuddyTest.class),
    MERGE(BuddyEvent.Merge.class, CachingEvent.Coalesce.class, FitEvent.Coalesce.class, TlsfEvent.Merge.class),
    HOLE_SEARCH(FitEvent.HoleSearch.class),
    NEIGHBOUR_TEST(FitEvent.NeighbourTest.class),
    SKIP_SEGMENT(ArenaEvent.SkipRest.class),
    RESET(ArenaEvent.Rewind.class),
    LOOKUP(SlabEvent.Lookup.class),
    GROW(SlabEvent.Grow.class),
    REAP(SlabEvent.Reap.class),
    NOTHING_TO_REAP(SlabEvent.NothingToReap.class),
    BITMAP_SEARCH(TlsfEvent.Search.class),
    INSERT(TlsfEvent.Insert.class),
    RESIZE(PoolEvent.Resize.class),
    DEFRAG(PoolEvent.Defrag.class),
    MOVE(PoolEvent.Moved.class),
    CACHE_HIT(CachingEvent.Cached.class),
    CACHE_MISS(CachingEvent.Miss.class),
    NEW_SEGMENT(CachingEvent.NewSegment.class),
    EMPTY_CACHE(CachingEvent.Flush.class),
    RELEASE_SEGMENT(CachingEvent.Release.class),
    NO_SEGMENT(CachingEvent.Refused.class),
    UNPREDICTED(CachingEvent.Unpredicted.class),
    MAP_SEGMENT(CachingEvent.Mapped.class),
    UNMAP_SEGMENT(CachingEvent.Unmapped.class),
    READY(GraphEvent.Ready.class),
    WAIT_FOR_MEMORY(GraphEvent.WaitForMemory.class),
    PLACE(GraphEvent.Place.class),
    DONE(GraphEvent.Done.class),
    FAIL(GraphEvent.Fail.class),
    DEADLOCK(GraphEvent.Deadlock.class, HostEvent.Deadlocks.class),
    BLOCKED(GraphEvent.Blocked.class),
    CANCEL(GraphEvent.Cancel.class),
    SUBMIT(TaskEvent.Submit.class),
    START(TaskEvent.Start.class),
    FINISH(TaskEvent.Finish.class),
    STALL(TaskEvent.Stall.class),
    TICK(FrameEvent.Tick.class),
    NEW_BUFFERS(FrameEvent.NewBuffers.class),
    SKIP(FrameEvent.Skip.class),
    ALREADY_MAPPED(FrameEvent.AlreadyMapped.class),
    TORN_FRAME(FrameEvent.TornFrame.class),
    STALE_PICK(FrameEvent.StalePick.class),
    TAKE_SET(FrameEvent.TakeSet.class),
    SWAP(FrameEvent.Swap.class),
    MAP(FrameEvent.MapStaging.class),
    UNMAP(FrameEvent.UnmapStaging.class),
    HOST_BLOCKS(HostEvent.Blocks.class),
    HOST_RESUMES(HostEvent.Resumes.class),
    HOST_RETURNS(HostEvent.Returns.class),
    HAZARD(Hazard.class),
    PRESENT(DisplayEvent.Arrive.class),
    SHOW(DisplayEvent.Show.class),
    DROP(DisplayEvent.Drop.class),
    REPEAT(DisplayEvent.Repeat.class),
    STATEMENT(WarpEvent.Statement.class),
    ACCESS(WarpEvent.Access.class),
    ASSIGN(WarpEvent.Assign.class),
    BRANCH(WarpEvent.Branch.class),
    LOST_UPDATE(WarpEvent.LostUpdate.class),
    BARRIER(WarpEvent.Arrive.class),
    PASS_BARRIER(WarpEvent.Release.class),
    WARP_DONE(WarpEvent.Finish.class),
    PROBLEM(WarpEvent.Found.class),
    CUT(WarpEvent.Cut.class);

    private static final Map<Class<?>, EventType> BY_CLASS = Stream.of(values())
            .flatMap(type -> type.eventClasses.stream().map(eventClass -> Map.entry(eventClass, type)))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list
    private final List<Class<?>> eventClasses;

    EventType(Class<?>... eventClasses) {
        this.eventClasses = List.of(eventClasses);
    }

    public static EventType of(Event event) {
        return requireNonNull(BY_CLASS.get(event.getClass()));
    }

    public boolean matches(Event event) {
        return eventClasses.contains(event.getClass());
    }

    public String word() {
        return Keywords.of(this);
    }
}
