package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.store.Recordings;
import org.splitswap.ui.model.Notice;

/** {@code -Dwalk.actions} and {@code -Dwalk.seed} walk further, or elsewhere. */
@Timeout(value = 20, unit = TimeUnit.MINUTES)
@Tag("slow")
class RandomWalkTest {
    private static final List<KeyCode> KEYS = List.of(
            KeyCode.RIGHT,
            KeyCode.LEFT,
            KeyCode.PAGE_DOWN,
            KeyCode.PAGE_UP,
            KeyCode.HOME,
            KeyCode.END,
            KeyCode.SPACE,
            KeyCode.ENTER,
            KeyCode.ESCAPE,
            KeyCode.TAB,
            KeyCode.DOWN,
            KeyCode.DELETE,
            KeyCode.I,
            KeyCode.B,
            KeyCode.F8,
            KeyCode.F9,
            KeyCode.BACK_SPACE,
            KeyCode.S,
            KeyCode.M,
            KeyCode.W,
            KeyCode.X,
            KeyCode.P,
            KeyCode.C,
            KeyCode.K,
            KeyCode.L,
            KeyCode.N,
            KeyCode.H,
            KeyCode.Q,
            KeyCode.E,
            KeyCode.D,
            KeyCode.A,
            KeyCode.R,
            KeyCode.F5,
            KeyCode.F11,
            KeyCode.EQUALS,
            KeyCode.MINUS,
            KeyCode.DIGIT1,
            KeyCode.DIGIT2,
            KeyCode.CLOSE_BRACKET,
            KeyCode.OPEN_BRACKET);

    private static final List<KeyCode> SHORTCUTS =
            List.of(KeyCode.Z, KeyCode.Z, KeyCode.Y, KeyCode.L, KeyCode.COMMA, KeyCode.ENTER, KeyCode.A);

    /** What is typed into the host loop: some of it runs, some fails to compile, and some fails as it runs. */
    private static final List<String> TYPED =
            List.of("wait(0);", "// note", "finish(uploads);", "{", "}", "in[9] = 0;", "next_tick();", "/*");

    @Test
    void clicksAndKeysAtRandomThrowNothing() throws Exception {
        Random random = new Random(Long.getLong("walk.seed", 1));
        List<String> names = Stream.of(
                        Examples.names().stream().filter(name -> !name.contains("brute")),
                        Recordings.names().stream(),
                        Lessons.course().stream().map(lesson -> lesson.name().toString()))
                .flatMap(some -> some)
                .toList();
        List<String> failures = new CopyOnWriteArrayList<>();
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.interact(user.models.display()::toggleMotion);
            user.workbench
                    .notices()
                    .current()
                    .subscribe(notice -> notice.map(Notice::text)
                            .filter(text -> text.startsWith("SplitSwap failed"))
                            .ifPresent(failures::add));
            for (int action = 0; action < Integer.getInteger("walk.actions", 100); action++) {
                int kind = random.nextInt(22);
                Path name = Path.of(names.get(random.nextInt(names.size())));
                Point2D at = new Point2D(
                        user.stage.getX() + random.nextDouble() * user.stage.getWidth(),
                        user.stage.getY() + (0.06 + 0.94 * random.nextDouble()) * user.stage.getHeight());
                if (kind == 0) {
                    user.interact(() -> user.models.opener().open(List.of(name)));
                } else if (kind >= 20) {
                    editTheLoop(user, random);
                } else if (kind < 3) {
                    user.push(KeyCode.SHORTCUT, SHORTCUTS.get(random.nextInt(SHORTCUTS.size())));
                } else if (kind < 11) {
                    user.type(KEYS.get(random.nextInt(KEYS.size())));
                } else {
                    user.interact(() -> List.copyOf(Window.getWindows()).stream()
                            .filter(window -> !window.equals(user.stage))
                            .forEach(Window::hide));
                    user.clickOn(
                                    at,
                                    org.testfx.robot.Motion.DIRECT,
                                    kind == 19 ? MouseButton.SECONDARY : MouseButton.PRIMARY)
                            .scroll(kind == 18 ? 3 : 0, VerticalDirection.UP);
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    /** Types at the end of some line, and runs that. */
    private static void editTheLoop(WindowRobot user, Random random) {
        int place = random.nextInt(1000);
        String typed = TYPED.get(random.nextInt(TYPED.size()));
        user.interact(() -> {
            user.models.loop().edit();
        });
        user.lookup("#loop-text").tryQueryAs(CodeArea.class).ifPresent(area -> {
            user.interact(() -> {
                int row = place % area.getParagraphs().size();
                area.requestFocus();
                area.moveTo(row, area.getParagraphLength(row));
            });
            user.type(KeyCode.ENTER)
                    .write(typed)
                    .push(KeyCode.SHORTCUT, KeyCode.ENTER)
                    .type(KeyCode.ESCAPE);
        });
    }
}
