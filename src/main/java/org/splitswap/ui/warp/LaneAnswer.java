package org.splitswap.ui.warp;

import atlantafx.base.theme.Styles;
import java.util.OptionalLong;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.splitswap.base.BadInputException;
import org.splitswap.course.question.LanePick;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.launch.LaneWords;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Tutor;

/** The lanes that a student picks as an answer. Clicks in the warp view and typing here change each other. */
public final class LaneAnswer extends HBox {
    private final TextField field = Controls.named("lanes", new TextField());

    public LaneAnswer(LanePick question, Tutor tutor, Playback playback) {
        getStyleClass().add("row");
        field.setPromptText("Or type them: 0-3, 6");
        field.setAccessibleText(question.prompt() + " Or type their numbers here.");
        field.setOnAction(event -> tutor.answer(field.getText()));
        field.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                requestFocus();
            }
        });
        field.textProperty()
                .subscribe(() -> typed(question).ifPresent(lanes -> playback.select(new Target.OfLanes(lanes))));
        // Only while it is on screen, so that the playback keeps no old question alive.
        playback.viewpoint()
                .map(shown -> shown.map(Viewpoint::selection))
                .when(sceneProperty().isNotNull())
                .subscribe(selection -> {
                    if (selection.orElse(null) instanceof Target.OfLanes picked
                            && !typed(question).equals(OptionalLong.of(picked.lanes()))) {
                        field.setText(picked.lanes() == 0 ? "" : LaneWords.list(picked.lanes()));
                    }
                });
        Button answer = Controls.styled(Controls.named("answer-lanes", new Button("Answer")), Styles.ACCENT);
        answer.setMinWidth(USE_PREF_SIZE);
        answer.setOnAction(event -> tutor.answer(field.getText()));
        HBox.setHgrow(field, Priority.ALWAYS);
        getChildren().addAll(field, answer);
    }

    /** Empty while the text is half typed. */
    private OptionalLong typed(LanePick question) {
        try {
            return OptionalLong.of(field.getText().isBlank() ? 0 : question.parse(field.getText()));
        } catch (BadInputException e) {
            return OptionalLong.empty();
        }
    }
}
