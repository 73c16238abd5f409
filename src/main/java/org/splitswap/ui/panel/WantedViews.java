package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.run.result.Run;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.Models;

/** Which views belong on screen. {@link Panels} says where they go. */
final class WantedViews {
    final ToggleButton chart =
            Controls.styled(Controls.named("chart-toggle", new ToggleButton("Chart")), Styles.SMALL, "tight");
    final ToggleButton history = HistoryPanel.toggle("history-toggle");
    private final Models models;
    private final CodeViews code;

    WantedViews(Models models, CodeViews code) {
        this.models = models;
        this.code = code;
        chart.setMinWidth(Region.USE_PREF_SIZE);
        chart.setTooltip(new Tooltip("The pool's figures over the run  (C)"));
        // The two take turns in one place.
        chart.selectedProperty().subscribe(on -> history.setSelected(history.isSelected() && !on));
        history.selectedProperty().subscribe(on -> chart.setSelected(chart.isSelected() && !on));
        // The chart comes up for a scenario about the pool alone, and then stays as the user leaves it.
        BooleanProperty poolOnly = new SimpleBooleanProperty();
        poolOnly.subscribe(alone -> chart.setSelected(alone && !history.isSelected()));
        models.playback().onRun(run -> {
            poolOnly.set(run.scenario().isPoolOnly());
            history.setDisable(!WindowPart.HISTORY.suits(run));
        });
    }

    /** Shows or hides the chart or the history. While one view is enlarged, it takes that one's place. */
    void toggle(WindowPart part) {
        if (models.display().enlarged().get().isEmpty()) {
            (part == WindowPart.CHART ? chart : history).fire();
        } else if (models.playback().run().filter(part::suits).isPresent()) {
            models.display().toggleEnlarged(part);
        }
    }

    boolean codeWanted() {
        return models.display().remembered("code").orElse(0.0) > 0;
    }

    /** The views that a presenter, a lesson or an exercise asks for, of those that the run has. */
    List<WindowPart> picked(Run run) {
        return models
                .display()
                .enlarged()
                .get()
                .map(List::of)
                .or(() -> models.tutor()
                        .shownCard()
                        .get()
                        .map(shownCard -> shownCard.card().show()))
                .or(() -> Optional.of(List.of(WindowPart.GRAPH, WindowPart.TIMELINE))
                        .filter(views -> models.coach().isAboutTiming()))
                .orElse(List.of())
                .stream()
                .filter(part -> part != WindowPart.CONTROLS && part.suits(run))
                .toList();
    }

    /** Whether a lesson's page compares runs, each of which then has its timeline in the comparison. */
    boolean pageCompares() {
        return models.tutor()
                .shownCard()
                .get()
                .filter(shown -> !shown.card().presentation().compared().isEmpty())
                .isPresent();
    }

    List<WindowPart> usual(Run run) {
        return Stream.of(WindowPart.values())
                .filter(part -> part.suits(run)
                        && switch (part) {
                            // A graph whose tasks ask for no memory has a better use for the pool's room.
                            case POOL ->
                                (run.tasks().isEmpty() || WindowPart.HISTORY.suits(run))
                                        && (codeWanted() || !code.called.get());
                            case TIMELINE -> true;
                            case MAP, GRAPH -> !codeWanted();
                            case CHART -> chart.isSelected();
                            case HISTORY -> history.isSelected();
                            case CODE -> codeWanted() || code.called.get();
                            case CONTROLS, WARP -> false;
                        })
                .toList();
    }
}
