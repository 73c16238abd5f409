package org.splitswap.show.figure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.EventType;

class BlockColoursTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aFewLiveBlocksNeverShareAColourAndEachKeepsItsOwn(int seed) {
        Run run = Runs.modelled("{pool: {size: 16M, min-block: 1K}, steps: %s}".formatted(steps(new Random(seed))));
        Map<String, Colour> before = Map.of();
        int crowded = 0;
        for (int step = 1; step <= run.steps(); step++) {
            Map<String, Colour> now = colours(run, run.cursorAtStep(step));
            if (now.size() <= Palette.SERIES) {
                assertThat(now.values()).doesNotHaveDuplicates();
            } else {
                crowded++;
            }
            before.forEach(
                    (name, colour) -> assertThat(now.getOrDefault(name, colour)).isEqualTo(colour));
            before = now;
        }
        assertThat(crowded).isBetween(1, run.steps() - 1);
    }

    @Test
    void lettersKeepTheirColoursThroughAnEditUnlessTwoWouldMeet() {
        Map<String, Colour> all = atEnd("{pool: {size: 1M}, steps: [alloc A 1K, alloc B 1K, alloc C 1K, alloc I 1K]}");
        assertThat(all.values()).doesNotHaveDuplicates();
        assertThat(atEnd("{pool: {size: 1M}, steps: [alloc C 1K]}")).containsEntry("C", all.get("C"));
    }

    @Test
    void aBlockBesideAPipelineTakesNoSetsColour() {
        Run run = Runs.modelled(
                "{steps: [alloc A 1K, alloc B 1K], pool: {size: 1M}, pipeline: {points: 9, kernel: grid, frames: 2}}");
        Map<String, Colour> colours = colours(run, Runs.first(run, EventType.SWAP));
        assertThat(Stream.of("A", "B", "A-in", "B-in").map(colours::get))
                .doesNotContainNull()
                .doesNotHaveDuplicates();
    }

    /** Waves of up to twenty blocks, with names that come back, resizes and moves. */
    private static List<String> steps(Random random) {
        List<String> steps = new ArrayList<>();
        Set<String> live = new HashSet<>();
        for (int step = 0; step < 400; step++) {
            String name = Character.toString('A' + random.nextInt(20));
            boolean growing = step / 50 % 2 == 0;
            if (growing && live.add(name)) {
                steps.add("alloc " + name + " " + (1 + random.nextInt(60)) + "K");
            } else if (growing) {
                steps.add(step % 5 == 0 ? "defrag" : "realloc " + name + " " + (1 + random.nextInt(200)) + "K");
            } else if (live.remove(name)) {
                steps.add("free " + name);
            }
        }
        return steps;
    }

    private static Map<String, Colour> atEnd(String yaml) {
        Run run = Runs.modelled(yaml);
        return colours(run, run.trace().last());
    }

    private static Map<String, Colour> colours(Run run, int cursor) {
        Viewpoint viewpoint = new Viewpoint(run, cursor, Target.none(), Palette.LIGHT);
        return viewpoint.after().pool().blocks().stream()
                .collect(Collectors.toMap(Block::name, block -> viewpoint.colourOf(block.name())));
    }
}
