package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EditorConflictTest {
    private static final String TEXT = "pool: {size: 1M}\nsteps: []\n";

    @Test
    void savingOverAChangeOnDiskAsksFirst(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("own.yaml"), TEXT);
        try (WindowRobot user = new WindowRobot("opendsa")) {
            user.interact(() -> user.models.opener().open(List.of(file)));
            user.awaitRest()
                    .choose("Edit as text")
                    .clickOn("#scenario-text")
                    .type(KeyCode.DOWN, 3)
                    .write("# mine");
            Files.writeString(file, TEXT + "# theirs");

            user.clickOn("Save").clickOn((Node node) -> node instanceof Button button && button.isCancelButton());
            assertThat(user.text("#verdict")).startsWith("Not saved");
            assertThat(file).content().endsWith("# theirs");

            user.clickOn("Save").clickOn("Overwrite");
            user.awaitRest();
            assertThat(file).content().endsWith("# mine");

            Files.writeString(file, TEXT + "# theirs again");
            user.clickOn("Save");
            assertThat(user.code("#scenario-text").getText()).endsWith("# theirs again");
            assertThat(file).content().endsWith("# theirs again");
        }
    }
}
