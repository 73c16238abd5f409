package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.Home;

@Tag("slow")
class LoopWindowTest {
    @Test
    void theTextInTheEditorIsTheProgramThatRan() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            assertThat(user.lookup(".code-editor").tryQuery())
                    .as("before it is asked for")
                    .isEmpty();
            user.type(KeyCode.I);
            for (String example : List.of(
                    "two-sets", "wait-on-back", "double-map", "resident-points", "fifo-two-sets", "chunk-by-chunk")) {
                user.interact(() -> user.models.opener().open(List.of(Path.of(example))));
                String text = user.code("#loop-text").getText();
                Run shown = user.workbench.playback().run().orElseThrow();
                RingSettings ring = shown.ring().orElseThrow();
                Run again = new Runner(Runs.NO_OPENCL)
                        .run(
                                shown.scenario().withRing(draft -> {
                                    draft.program = Optional.of(new LoopSource.Inline(text));
                                    draft.fault = Fault.NONE;
                                    draft.stageTimes = ring.modelTimes();
                                    draft.intervalNanos =
                                            ring.tickNanos(ring.modelTimes().orElse(StageTimes.TEXTBOOK));
                                }),
                                DeviceChoice.MODEL,
                                Progress.NONE);

                assertThat(spans(again)).as(example).isNotEmpty().isEqualTo(spans(shown));
            }
        }
    }

    @Test
    void aStudentTypesAMistakeMendsItAndSeesBothRuns() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.resize(1366, 700);
            user.type(KeyCode.K).clickOn("#edit-loop");
            CodeArea area = user.code("#loop-text");
            String usual = area.getText();
            int render = lineOf(area, "render(");
            int cursor = user.workbench.playback().cursor().get();
            user.interact(() -> area.moveTo(render - 1, area.getParagraphLength(render - 1)));
            user.type(KeyCode.ENTER).write("wait(drawn[s])");
            user.awaitText("#loop-verdict", "';'");

            assertThat(area.getText(render)).isEqualTo("        wait(drawn[s])");
            assertThat(marked(area, "problem-line")).containsExactly(render + 1);
            assertThat(marked(area, "lit-line")).isEmpty();
            assertThat(user.workbench.playback().cursor().get())
                    .as("W, S and the rest were typed")
                    .isEqualTo(cursor);

            user.write(";").push(KeyCode.SHORTCUT, KeyCode.ENTER);
            user.awaitText("#compare .status", "before the edit");
            assertThat(user.models.lab().comparison().get().orElseThrow().runs())
                    .extracting(run -> run.timeline().stats().orElseThrow().periodNanos())
                    .containsExactly(7_000_000L, 14_000_000L);
            user.type(KeyCode.PAGE_DOWN, 4);
            user.awaitRest();
            assertThat(marked(area, "lit-line")).isNotEmpty();
            assertThat(area.getHeight()
                            / area.lookup(".paragraph-box").getLayoutBounds().getHeight())
                    .as("lines in view")
                    .isGreaterThan(20);
            user.checkLegibility("writing");

            user.push(KeyCode.SHORTCUT, KeyCode.Z);
            user.awaitRest();
            assertThat(area.getText())
                    .isNotEqualTo(user.models.loop().textOfRun().get());
            assertThat(marked(area, "lit-line")).isEmpty();
            user.type(KeyCode.ESCAPE).push(KeyCode.SHORTCUT, KeyCode.Z);
            user.awaitRest();
            assertThat(area.getText()).isEqualTo(usual);
            user.clickOn("#bring-back").clickOn("#calls-toggle");
            user.awaitRest().clickOn("#call-new_queue");
            assertThat(user.code("#loop-text").getText()).startsWith("new_queue()void");
            user.clickOn("#done-writing");
            user.awaitRest();
            assertThat(user.code("#code-text").getText()).isEqualTo(usual);
            assertThat(user.lookup("#sets").tryQuery()).isPresent();
        }
    }

    @Test
    void aSpanLeadsToItsLineAndABreakpointToItsEvents() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.clickOn(
                    "#timeline",
                    target -> target instanceof Target.OfSpan span
                            && span.subject().name().equals("compute 1")
                            && user.workbench
                                            .playback()
                                            .run()
                                            .orElseThrow()
                                            .trace()
                                            .get(span.event())
                                            .event()
                                    instanceof TaskEvent.Start);
            CodeArea area = user.code("#code-text");
            int compute = lineOf(area, "compute(");
            assertThat(marked(area, "lit-line")).containsExactly(compute);
            assertThat(user.lookup(".variable").queryAllAs(Text.class))
                    .extracting(Text::getText)
                    .contains("f\u00a0=\u00a01");

            user.clickOn(".gutter.lit-line").type(KeyCode.B);
            user.awaitRest();
            assertThat(marked(area, "breakpoint-line")).containsExactly(compute);
            assertThat(user.workbench
                            .playback()
                            .viewpoint()
                            .get()
                            .orElseThrow()
                            .event()
                            .orElseThrow())
                    .isInstanceOfSatisfying(
                            TaskEvent.Submit.class,
                            submit -> assertThat(submit.subject().name()).isEqualTo("compute 2"));

            user.type(KeyCode.ESCAPE);
            user.awaitRest();
            assertThat(user.lookup("#code").tryQuery()).isEmpty();
            assertThat(user.lookup("#pool").tryQuery()).isPresent();
        }
    }

    @Test
    void aFaultIsShownWithItsFixUnlessTheFutureIsHidden() throws Exception {
        try (WindowRobot user = new WindowRobot("wait-on-back")) {
            user.type(KeyCode.K);
            CodeArea area = user.code("#code-text");
            assertThat(marked(area, "removed")).hasSize(1);
            assertThat(marked(area, "added")).hasSize(1);

            user.type(KeyCode.H);
            user.awaitRest();
            assertThat(area.getText())
                    .isEqualTo(user.workbench
                            .playback()
                            .run()
                            .orElseThrow()
                            .loop()
                            .orElseThrow()
                            .text());
            assertThat(marked(area, "removed")).isEmpty();

            user.clickOn("Allocator").type(KeyCode.HOME).type(KeyCode.RIGHT);
            user.awaitRest();
            assertThat(marked(area, "lit-line")).containsExactly(lineOf(area, "PoolEvent.RoundUp"));
        }
    }

    @Test
    void codeThatWasLeftOpenComesWithTheFirstRunAndARunOfVersion1LightsNothing() throws Exception {
        Home home = new Home(Optional.empty(), warning -> {});
        home.settings().update(settings -> settings.withLayout(Map.of("code", 1.0)));
        try (WindowRobot user = new WindowRobot("two-sets", home)) {
            assertThat(user.code("#code-text").getText()).startsWith("void host(void)");

            user.interact(
                    () -> user.models.opener().open(List.of(Path.of("src/test/resources/version-1/torn.splitswap"))));
            CodeArea area = user.code("#code-text");
            user.type(KeyCode.X);
            assertThat(marked(area, "removed")).isNotEmpty();
            assertThat(marked(area, "lit-line")).isEmpty();
            assertThat(user.awaitRest().lookup("#code-state").queryTextFlow().getChildren())
                    .singleElement()
                    .isInstanceOfSatisfying(
                            Text.class, words -> assertThat(words.getText()).contains("first release"));
        }
    }

    @Test
    void aProgramHidesTheControlsThatOnlyChooseALoop() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            List<String> choosing = List.of("#fault", "#buffers", "#upload", "#when-busy", "#chunks", "#sets");
            user.clickOn("Lab");
            user.awaitRest();
            assertThat(choosing)
                    .allMatch(control -> user.lookup(control).tryQuery().isPresent());

            user.clickOn("#program").clickOn("serial");
            user.awaitRest();
            assertThat(choosing)
                    .noneMatch(control -> user.lookup(control).tryQuery().isPresent());
            assertThat(user.text("#copy-engines")).isEqualTo("2");

            user.clickOn("#program").clickOn("buffer-by-buffer");
            user.resize(1366, 700);
            user.checkLegibility("the longest name of a program");
        }
    }

    private static int lineOf(CodeArea area, String part) {
        return 1
                + (int) area.getText()
                        .lines()
                        .takeWhile(line -> !line.contains(part))
                        .count();
    }

    private static List<Integer> marked(CodeArea area, String style) {
        return IntStream.range(0, area.getParagraphs().size())
                .filter(row -> area.getParagraph(row).getParagraphStyle().contains(style))
                .mapToObj(row -> row + 1)
                .toList();
    }

    private static List<String> spans(Run run) {
        return run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream())
                .map(span -> span.what() + " " + span.startNanos() + " " + span.endNanos())
                .toList();
    }
}
