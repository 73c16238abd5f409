package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Detail;
import org.splitswap.ui.control.Badge;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.ProseView;
import org.splitswap.ui.model.BackgroundTasks;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Narration;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Workbench;

/** The scrubber, the badge and the one large sentence. While a run is under way, its progress takes the scrubber's place. */
public final class NarrationBar extends VBox {
    public final VBox noticeSlot = new VBox();
    public final VBox requestSlot = new VBox();
    public final VBox sentenceBox = new VBox();

    private final Playback playback;
    private final Label place = Controls.named("place", new Label());
    private final Label sentence = Controls.named("sentence", new Label());
    private final Slider scrubber = Controls.named("scrubber", new Slider(Trace.START, 0, Trace.START));
    private boolean following;

    public NarrationBar(Models models, Action cancel) {
        Workbench workbench = models.workbench();
        ProseView.explainTerms(sentence);
        sentence.visibleProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> models.lab().live().get().isEmpty()
                                && models.playback().shows(Detail.SENTENCE),
                        models.lab().live(),
                        models.playback().viewpoint()));
        getStyleClass().add("narration");
        playback = workbench.playback();
        scrubber.setAccessibleText("Position in the run");
        scrubber.valueProperty().addListener((property, old, value) -> {
            if (!following) {
                playback.jumpTo((int) Math.round(value.doubleValue()));
            }
        });
        playback.onPicture(viewpoint -> say(playback.narrate(viewpoint)));
        playback.onCursor(this::moveScrubber);

        Label doing = new Label();
        ProgressBar progress = new ProgressBar(0);
        progress.setMaxWidth(Double.MAX_VALUE);
        HBox stepping = Controls.styled(new HBox(place, scrubber), "row");
        HBox running = Controls.styled(
                new HBox(doing, progress, Controls.styled(ActionUtils.createButton(cancel), Styles.SMALL)), "row");
        HBox.setHgrow(scrubber, Priority.ALWAYS);
        HBox.setHgrow(progress, Priority.ALWAYS);
        workbench.activity().subscribe(activity -> {
            stepping.setVisible(activity.isEmpty());
            running.setVisible(activity.isPresent());
            doing.setText(activity.map(now -> RightToLeft.isolateIn(now.words()) + "…")
                    .orElse(""));
            // Never the endless animation: on a CPU device, drawing it would slow the run that is being measured.
            progress.setProgress(
                    Math.max(0, activity.map(BackgroundTasks.Activity::share).orElse(0.0)));
        });
        Button hidden = Controls.styled(
                Controls.named("future", new Button("Future hidden", new FontIcon(Feather.EYE_OFF))), Styles.SMALL);
        hidden.setOnAction(event -> playback.toggleFuture());
        playback.futureHidden().subscribe(now -> Controls.show(hidden, now));
        StackPane either = new StackPane(stepping, running);
        HBox.setHgrow(either, Priority.ALWAYS);
        hidden.setMinWidth(USE_PREF_SIZE);
        sentence.setMinHeight(USE_PREF_SIZE);
        sentenceBox.getChildren().add(sentence);
        Controls.styled(sentenceBox, "sentence-box");
        getChildren()
                .addAll(
                        noticeSlot,
                        requestSlot,
                        Controls.styled(
                                new HBox(
                                        either,
                                        hidden,
                                        Controls.named(
                                                "badge",
                                                new Badge(
                                                        playback,
                                                        models.lab().live().map(Optional::isPresent)))),
                                "row"),
                        sentenceBox);
    }

    private void say(Narration narration) {
        place.setText(RightToLeft.isolateIn(narration.place()));
        sentence.setText(ProseView.unbroken(narration.caption()));
    }

    private void moveScrubber(Run run, int cursor) {
        following = true;
        scrubber.setMax(Math.max(0, run.trace().last()));
        if (!scrubber.isValueChanging()) {
            scrubber.setValue(cursor);
        }
        following = false;
    }
}
