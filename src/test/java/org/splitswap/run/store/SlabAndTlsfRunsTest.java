package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.Prediction;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.show.code.AllocatorListing;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.AllocatorPictures;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;

/** Whole runs under the two allocators with size classes: their examples, words, pictures, questions and saved runs. */
class SlabAndTlsfRunsTest {
    private static final Rect LOW_PANEL = new Rect(0, 0, 640, 141);

    @TempDir
    Path folder;

    private static List<String> failures(String example, AllocatorKind allocator) {
        Run run = new Runner(Runs.NO_OPENCL)
                .run(Examples.load(example).withAllocator(allocator), DeviceChoice.MODEL, Progress.NONE);
        return Runs.events(run, PoolEvent.OutOfMemory.class).stream()
                .map(PoolEvent.OutOfMemory::name)
                .toList();
    }

    private static Run random(String pool, int steps) {
        Random random = new Random(15);
        List<String> live = new ArrayList<>();
        StringBuilder yaml = new StringBuilder("pool: {" + pool + "}\nsteps:\n");
        for (int step = 0; step < steps; step++) {
            int choice = live.isEmpty() ? 0 : random.nextInt(20);
            int bytes = 1 + random.nextInt(8 << random.nextInt(11));
            if (choice < 10) {
                live.add("b" + step);
            }
            yaml.append("  - ")
                    .append(
                            choice < 10
                                    ? "alloc b" + step + " " + bytes
                                    : choice < 12
                                            ? "realloc " + live.get(random.nextInt(live.size())) + " " + bytes
                                            : choice == 12
                                                    ? "empty-cache"
                                                    : "free " + live.remove(random.nextInt(live.size())))
                    .append('\n');
        }
        return Runs.modelled(yaml.toString());
    }

    private static List<String> texts(Run run, double position, Rect area) {
        Sketch sketch = new Sketch();
        AllocatorPictures.of(run)
                .draw(sketch, area, new Viewpoint(run, position, Target.none(), Palette.LIGHT), Optional.empty());
        List<Shape> shapes = sketch.finish(area.width(), area.height()).shapes();
        assertThat(shapes).hasSizeLessThan(4000);
        List<Shape.Text> texts = shapes.stream()
                .filter(Shape.Text.class::isInstance)
                .map(Shape.Text.class::cast)
                .toList();
        assertThat(texts).allMatch(text -> area.contains(text.x(), text.baseline()));
        return texts.stream().map(Shape.Text::text).toList();
    }

    @Test
    void eachWinsOneExampleAndLosesAnother() {
        assertThat(failures("slab-wins", AllocatorKind.SLAB)).isEmpty();
        assertThat(failures("tlsf-wins", AllocatorKind.TLSF)).isEmpty();
        for (AllocatorKind other : List.of(AllocatorKind.FIRST_FIT, AllocatorKind.BEST_FIT, AllocatorKind.TLSF)) {
            assertThat(failures("slab-wins", other)).containsExactly("table");
        }
        assertThat(failures("tlsf-wins", AllocatorKind.FIRST_FIT)).containsExactly("G");
        assertThat(failures("tlsf-wins", AllocatorKind.BUDDY)).contains("E");

        assertThat(failures("slab-loses", AllocatorKind.SLAB)).containsExactly("E");
        assertThat(failures("tlsf-loses", AllocatorKind.TLSF)).containsExactly("F");
        for (AllocatorKind other : List.of(AllocatorKind.FIRST_FIT, AllocatorKind.BEST_FIT)) {
            assertThat(failures("slab-loses", other)).isEmpty();
            assertThat(failures("tlsf-loses", other)).isEmpty();
        }
    }

    @Test
    void tlsfSaysAndShowsWhyItPassesOverAHole() {
        Run run = Runs.example("tlsf-loses");
        assertThat(new Narrator(run).stepSummary(4))
                .contains("starts at class 1,008–1,023 B", "passes over the 1,000 B hole at 0");
        assertThat(new Narrator(run).stepSummary(5))
                .contains("class 992–1,007 B, whose bit is set", "the 1,000 B hole at 0");
        assertThat(texts(run, run.cursorAtStep(3), LOW_PANEL))
                .contains("of 992–1,007 B", "1,000 B at 0", "512: 1", "1K: 0");
        Question where = Prediction.after(run, run.cursorAtStep(3)).findFirst().orElseThrow();
        assertThat(where.rightAnswer()).isEqualTo("The 2,896 B hole at 1200");
        assertThat(where.judge("The 1,000 B hole at 0").reason()).startsWith("It would fit, but");
    }

    @Test
    void slabSaysAndShowsWhatHoldsItsPages() {
        Run run = Runs.example("slab-loses");
        assertThat(Runs.sentence(run, EventType.OUT_OF_MEMORY))
                .contains("the 512 B cache has no free object", "a pool of 20K");
        assertThat(texts(run, run.cursorAtStep(6), new Rect(0, 0, 1000, 360)))
                .contains(
                        "Full",
                        "Partial",
                        "Empty",
                        "42 per slab",
                        "empty slab of 64 B objects",
                        "partial slab of 96 B objects",
                        "at 8K · 1 of 42 in use");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "allocator: slab, size: 28K",
                "allocator: slab, size: 1G, page: 256, header: 4, base: 1000",
                "allocator: tlsf, size: 12001, max-block: 4K, free-list: lifo",
                "allocator: tlsf, size: 1G, align: 16, base: 1000"
            })
    void everyEventIsToldDrawnAskedAboutAndSaved(String pool) {
        Run run = random(pool, 90);
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(SavedRun.fresh(run), file);
        Run opened = RunFiles.read(file, Progress.NONE).run();
        assertThat(Runs.entries(opened)).isEqualTo(Runs.entries(run));
        AllocatorListing listing = new AllocatorListing(run.layout().allocator());
        for (int cursor = 0; cursor <= run.trace().last(); cursor++) {
            Event event = run.trace().get(cursor).event();
            assertThat(new Narrator(opened).sentenceAt(cursor)).endsWith(".");
            assertThat(texts(run, cursor - 0.3 * (cursor % 4), LOW_PANEL)).contains("Memory");
            assertThat(listing.lineOf(run.trace(), cursor).isPresent())
                    .isEqualTo(!(event instanceof PoolEvent.NothingToFree || event instanceof PoolEvent.NotOffered));
            // A live run may be cut at any event.
            PoolView state = run.trace().stateAt(cursor).pool();
            assertThat(PoolSchema.of(PoolSchema.state(new Fields(PoolSchema.of(state)))))
                    .isEqualTo(PoolSchema.of(state));
        }
        assertThat(IntStream.rangeClosed(0, run.steps()).mapToObj(new Narrator(run)::stepSummary))
                .allMatch(caption -> caption.endsWith("."));
        assertThat(Prediction.after(run, Trace.START))
                .isNotEmpty()
                .allMatch(question -> question.judge(question.rightAnswer()).right());
    }

    @ParameterizedTest
    @CsvSource({
        "slab-wins, slab-grow, objectSize",
        "slab-wins, slab-reap, offset",
        "slab-wins, allocate, offset",
        "slab-wins, round-up, size",
        "tlsf-wins, tlsf-split, size",
        "tlsf-wins, tlsf-merge, size",
        "tlsf-wins, tlsf-insert, offset",
        "tlsf-wins, free, size"
    })
    void aDamagedEventIsRefused(String example, String type, String field) throws IOException {
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(SavedRun.fresh(Runs.example(example)), file);
        JsonNode json;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            json = new ObjectMapper().readTree(in);
        }
        ObjectNode event = (ObjectNode) json.findParents("type").stream()
                .filter(node -> node.get("type").asText().equals(type))
                .findFirst()
                .orElseThrow();
        event.put(field, event.get(field).asLong() + 8);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            new ObjectMapper().writeValue(out, json);
        }
        assertThatThrownBy(() -> RunFiles.read(file, Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("damaged");
    }
}
