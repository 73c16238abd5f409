package org.splitswap.ui.into;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.into.SteppedInto;
import org.splitswap.show.narrate.kernel.StepInSentences;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.WrappingLabel;

/** Above a launch that was stepped into: the way back, what the followed point does, and a point that does otherwise. */
public final class StepInBar extends HBox {
    public StepInBar(StepIn stepIn) {
        setId("inside");
        getStyleClass().addAll("notice", "row");
        setMinHeight(USE_PREF_SIZE);
        VBox.setMargin(this, new Insets(0, 6, 6, 6));
        Button back = button("step-out", Feather.ARROW_LEFT);
        back.setText("Step back out");
        back.setOnAction(event -> stepIn.stepOut());
        Button other = button("other-point", Feather.MAP_PIN);
        Label headline = Controls.styled(text("inside-headline"), Styles.TEXT_BOLD);
        Label words = text("inside-words");
        VBox texts = new VBox(headline, words);
        texts.setAlignment(Pos.CENTER_LEFT);
        HBox.setHgrow(texts, Priority.ALWAYS);
        VBox buttons = new VBox(4, back, other);
        buttons.setMinWidth(USE_PREF_SIZE);
        buttons.setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(buttons, texts);

        stepIn.inside().subscribe(inside -> {
            Controls.show(this, inside.isPresent());
            inside.ifPresent(place -> back.setTooltip(Controls.tooltip(
                    "Back to “%s”, as you left it  (J)".formatted(RightToLeft.isolate(place.outerTitle())))));
            Optional<SteppedInto> step = inside.flatMap(StepIn.Inside::step);
            List<String> sentences = step.map(into -> new StepInSentences(into).sentences())
                    .orElse(List.of(
                            "This launch has been changed since you stepped in.",
                            "The run that it came from has not."));
            headline.setText(sentences.get(0));
            words.setText(String.join(" ", sentences.subList(1, sentences.size())));
            Optional<SteppedInto.Point> contrast = step.flatMap(SteppedInto::contrast);
            Controls.show(other, contrast.isPresent());
            contrast.ifPresent(point -> {
                other.setText(new StepInSentences(step.orElseThrow()).invitationTo(point));
                other.setOnAction(event -> stepIn.follow(point.index()));
            });
        });
    }

    private static Label text(String id) {
        Label label = Controls.named(id, new WrappingLabel());
        label.setMnemonicParsing(false);
        label.setMaxWidth(Double.MAX_VALUE);
        return label;
    }

    private static Button button(String id, Ikon icon) {
        Button button = Controls.styled(Controls.named(id, new Button("", new FontIcon(icon))), Styles.SMALL);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setAlignment(Pos.CENTER_LEFT);
        return button;
    }
}
