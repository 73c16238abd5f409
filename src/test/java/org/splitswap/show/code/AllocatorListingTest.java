package org.splitswap.show.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;

class AllocatorListingTest {
    private static final String EVERY_EVENT = """
        pool: {size: 1M, min-block: 64K}
        steps:
          - alloc A 64K
          - alloc B 64K
          - alloc C 64K
          - alloc D 64K
          - alloc E 100K
          - alloc F 2M
          - free F
          - realloc E 60K
          - realloc E 200K
          - free B
          - free C
          - defrag
          - free A
          - free D
          - free E
        """;

    private final AllocatorListing listing = new AllocatorListing(AllocatorKind.BUDDY);
    private final List<String> lines = listing.text().lines().toList();

    @Test
    void eachPoolEventFindsTheLineThatLogsIt() {
        Trace<RunState> trace = Runs.modelled(EVERY_EVENT).trace();
        Set<Class<?>> seen = new HashSet<>();
        for (int index = 0; index < trace.size(); index++) {
            if (trace.get(index).event() instanceof PoolEvent event) {
                seen.add(event.getClass());
                OptionalInt line = listing.lineOf(trace, index);
                if (event instanceof PoolEvent.NothingToFree) {
                    assertThat(line).isEmpty();
                } else {
                    assertThat(lines.get(line.orElseThrow() - 1))
                            .contains("Event." + event.getClass().getSimpleName() + "(");
                }
            }
        }
        assertThat(seen)
                .containsExactlyInAnyOrderElementsOf(Stream.of(PoolEvent.class, BuddyEvent.class)
                        .flatMap(family -> Stream.of(family.getDeclaredClasses()))
                        .filter(type -> type.isRecord()
                                && type != PoolEvent.AlreadyAllocated.class
                                && type != PoolEvent.NotOffered.class)
                        .toList());
    }

    @Test
    void theMergesOfAFreeAndOfAMoveHaveLinesOfTheirOwn() {
        Trace<RunState> trace = Runs.modelled(EVERY_EVENT).trace();
        int moved = trace.next(Trace.START, PoolEvent.Moved.class::isInstance).orElseThrow();
        int ofMove = trace.next(moved, BuddyEvent.Merge.class::isInstance).orElseThrow();
        int ofFree = trace.next(Trace.START, BuddyEvent.Merge.class::isInstance).orElseThrow();

        assertThat(lines.get(listing.lineOf(trace, ofMove).orElseThrow() - 1)).contains("Merge(left.parent())");
        assertThat(lines.get(listing.lineOf(trace, ofFree).orElseThrow() - 1)).contains("Merge(extent)");
    }

    @Test
    void aWholeStepLightsAllItsLines() {
        Run run = Runs.modelled(EVERY_EVENT);
        Viewpoint step = new Viewpoint(run, run.cursorAtStep(1), Target.none(), Palette.LIGHT);

        assertThat(Set.copyOf(listing.linesOf(step))).hasSize(3);
        assertThat(listing.linesOf(step.withByEvent(true)))
                .singleElement()
                .satisfies(line -> assertThat(lines.get(line - 1)).contains("PoolEvent.Allocate"));
        assertThat(listing.linesOf(step.at(Trace.START))).isEmpty();
    }

    @Test
    void everyLineIsOneOfTheSourceThatRuns() throws IOException {
        Set<String> source = new HashSet<>();
        for (String type : List.of("buddy/BuddyPool", "buddy/BuddyMoves", "Allocator", "Defragmenter")) {
            Files.readAllLines(Path.of("src/main/java/org/splitswap/runtime/memory", type + ".java"))
                    .forEach(line -> source.add(line.strip()));
        }
        assertThat(lines)
                .filteredOn(line -> !line.startsWith("// From "))
                .allMatch(line -> source.contains(line.strip()));
    }
}
