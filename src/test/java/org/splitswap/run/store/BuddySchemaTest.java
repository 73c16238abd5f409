package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.Prediction;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.AllocatorPictures;

class BuddySchemaTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "free-list: lifo, keep: upper",
                "free-list: fifo, auto-defrag: 30%",
                "header: 2, align: 3, base: 1000",
                "page: 8, min-block: 2, base: 256"
            })
    void randomStepsAreNarratedDrawnAskedAboutAndReopened(String keys) {
        Random random = new Random(keys.length());
        List<String> live = new ArrayList<>();
        List<String> steps = new ArrayList<>();
        for (int step = 0; step < 30; step++) {
            int dice = live.isEmpty() ? 0 : random.nextInt(12);
            if (dice < 6) {
                live.add("b" + step);
                steps.add("alloc b%s %s".formatted(step, 1 + random.nextInt(30)));
            } else if (dice < 10) {
                steps.add("free " + live.remove(random.nextInt(live.size())));
            } else {
                steps.add(dice == 10 ? "defrag" : "realloc %s %s".formatted(live.get(0), 1 + random.nextInt(30)));
            }
        }
        Run run = Runs.modelled("{pool: {size: 200, max-block: 64, %s}, steps: %s}".formatted(keys, steps));
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(SavedRun.fresh(run), file);
        assertThat(RunFiles.holds(file, run, Progress.NONE)).isTrue();
        assertThat(Prediction.after(run, Trace.START))
                .isNotEmpty()
                .allMatch(question -> question.judge(question.rightAnswer()).right());
        for (int cursor = 0; cursor <= run.trace().last(); cursor++) {
            Viewpoint viewpoint = new Viewpoint(run, cursor, Target.none(), Palette.LIGHT).withBinary(cursor % 2 == 0);
            assertThat(List.of(viewpoint.caption(), viewpoint.withByEvent(true).caption()))
                    .allMatch(text -> text.endsWith("."));
            AllocatorPictures.of(run)
                    .draw(
                            new Sketch(),
                            new Rect(0, 0, 640, 260),
                            viewpoint.at(cursor - random.nextDouble()),
                            Optional.empty());
        }
    }

    @Test
    void aStartingStateKeepsTheOrderOfItsFreeLists() {
        PoolView pool = Runs.modelled(
                        "{pool: {size: 8, free-list: lifo}, steps: [8 x alloc p 1, free p3, free p1, free p7]}")
                .end()
                .pool();
        ObjectNode stored = PoolSchema.of(pool);
        assertThat(((BuddyState) PoolSchema.state(new Fields(stored))).freeList(1, 9))
                .extracting(Extent::offset)
                .containsExactly(6L, 0L, 2L);
        ((ArrayNode) stored.get("free")).remove(0);
        assertThatThrownBy(() -> PoolSchema.state(new Fields(stored))).hasMessageContaining("free lists");
    }
}
