package org.splitswap.ui;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.action.ActionUtils;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.narrate.Narrator;
import org.splitswap.run.Run;
import org.splitswap.trace.Trace;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Workbench;

/** The scrubber and the one large sentence. While a run is under way, its progress takes the scrubber's place. */
final class NarrationBar extends VBox {
    private final Label place = Controls.named("place", new Label());
    private final Label sentence = Controls.named("sentence", new Label());
    private final Slider scrubber = Controls.named("scrubber", new Slider(Trace.START, 0, Trace.START));
    private boolean following;

    NarrationBar(Workbench workbench, Lab lab, Commands commands) {
        sentence.visibleProperty().bind(lab.live().map(Optional::isEmpty));
        getStyleClass().add("narration");
        Playback playback = workbench.playback();
        scrubber.setAccessibleText("Position in the run");
        scrubber.valueProperty().addListener((property, old, value) -> {
            if (!following) {
                playback.jumpTo((int) Math.round(value.doubleValue()));
            }
        });
        playback.onCursor(this::show);

        Label doing = new Label();
        ProgressBar progress = new ProgressBar(0);
        progress.setMaxWidth(Double.MAX_VALUE);
        HBox stepping = Controls.styled(new HBox(place, scrubber), "row");
        HBox running = Controls.styled(
                new HBox(doing, progress, Controls.styled(ActionUtils.createButton(commands.cancel), Styles.SMALL)),
                "row");
        HBox.setHgrow(scrubber, Priority.ALWAYS);
        HBox.setHgrow(progress, Priority.ALWAYS);
        workbench.activity().subscribe(activity -> {
            stepping.setVisible(activity.isEmpty());
            running.setVisible(activity.isPresent());
            doing.setText(activity.map(now -> now.words() + "…").orElse(""));
            // Never the endless animation: on a CPU device, drawing it would slow the run that is being measured.
            progress.setProgress(
                    Math.max(0, activity.map(Workbench.Activity::share).orElse(0.0)));
        });
        getChildren().addAll(new StackPane(stepping, running), sentence);
    }

    private void show(Run run, int cursor) {
        Narrator narrator = new Narrator(run);
        int step = run.trace().stepAt(cursor);
        String time =
                run.timeline().isEmpty() ? "" : " · " + Times.format(run.trace().timeAt(cursor));
        place.setText("Step %s of %s: %s · event %s of %s%s"
                .formatted(
                        Counts.format(step),
                        Counts.format(run.steps()),
                        narrator.heading(step),
                        Counts.format(cursor + 1),
                        Counts.format(run.trace().size()),
                        time));
        sentence.setText(narrator.sentenceAt(cursor));
        following = true;
        scrubber.setMax(Math.max(0, run.trace().last()));
        if (!scrubber.isValueChanging()) {
            scrubber.setValue(cursor);
        }
        following = false;
    }
}
