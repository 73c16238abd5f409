package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.Prediction;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.AllocatorPictures;

class FitSchemaTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private Path saved(Run run) {
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(SavedRun.fresh(run), file);
        return file;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "first-fit, free-list: lifo, coalesce: false",
                "next-fit, header: 2, align: 4",
                "best-fit, free-list: largest-first",
                "worst-fit, auto-defrag: 30%",
                "arena"
            })
    void randomStepsAreNarratedDrawnAskedAboutAndReopened(String pool) {
        Random random = new Random(pool.length());
        List<String> live = new ArrayList<>();
        List<String> steps = new ArrayList<>();
        for (int step = 0; step < 50; step++) {
            int dice = live.isEmpty() ? 0 : random.nextInt(12);
            if (dice < 5) {
                live.add("b" + step);
                steps.add("alloc b%s %s".formatted(step, 1 + random.nextInt(50)));
            } else if (dice < 9) {
                steps.add("free " + live.remove(random.nextInt(live.size())));
            } else {
                steps.add(dice == 9 ? "defrag" : "realloc %s %s".formatted(live.get(0), 1 + random.nextInt(50)));
            }
        }
        Run run = Runs.modelled("{pool: {size: 200, max-block: 128, allocator: %s}, steps: %s}".formatted(pool, steps));
        assertThat(RunFiles.holds(saved(run), run, Progress.NONE)).isTrue();
        assertThat(Prediction.after(run, Trace.START))
                .isNotEmpty()
                .allMatch(question -> question.judge(question.rightAnswer()).right());
        for (int cursor = 0; cursor <= run.trace().last(); cursor++) {
            Viewpoint viewpoint = new Viewpoint(run, cursor, Target.none(), Palette.LIGHT);
            assertThat(List.of(viewpoint.caption(), viewpoint.withByEvent(true).caption()))
                    .allMatch(text -> text.endsWith("."));
            AllocatorPictures.of(run)
                    .draw(
                            new Sketch(),
                            new Rect(0, 0, 640, 176),
                            viewpoint.at(cursor - random.nextDouble()),
                            Optional.empty());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            first-fit-loses | searched | 9      | damaged
            first-fit-loses | start    | -1     | a search that the free list does not allow
            first-fit-loses | below    | "free" | a neighbour that is not there
            first-fit-loses | hole     | 1      | a hole that is not there
            first-fit-loses | offset   | 7      | its parts do not fit together
            arena-loses     | pointer  | 5      | its parts do not fit together
            """)
    void aChangedFieldIsRefused(String example, String field, String value, String message) throws IOException {
        Path file = saved(Runs.example(example));
        JsonNode run;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            run = JSON.readTree(in);
        }
        List<JsonNode> holders = field.equals("pointer")
                ? run.findParents(field)
                : run.get("events").findParents(field);
        ((ObjectNode) holders.get(field.equals("searched") ? 0 : holders.size() - 1)).set(field, JSON.readTree(value));
        JSON.writeValue(new GZIPOutputStream(Files.newOutputStream(file)), run);
        assertThatThrownBy(() -> RunFiles.read(file, Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
