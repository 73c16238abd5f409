package org.splitswap.ui.editor;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.run.result.FrameStats;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;

/** The pipeline's remaining settings: its fault, its memory, its clock and, on the model, its stage times. */
final class LabForm extends GridPane {
    private static final double LONGEST_MILLIS = 12;
    private static final double SLIDER_STEP_MILLIS = 0.5;

    private final Workbench workbench;
    private final Lab lab;
    private final List<Consumer<RingSettings>> displays = new ArrayList<>();

    LabForm(Workbench workbench, Lab lab) {
        this.workbench = workbench;
        this.lab = lab;
        getStyleClass().addAll("form", "lab");
        choice("Fault", List.of(Fault.values()), Keywords::of, RingSettings::fault, lab::setFault);
        choice("Buffers", List.of(RingSettings.Buffers.values()), Keywords::of, RingSettings::buffers, lab::setBuffers);
        choice(
                "Staging",
                List.of(true, false),
                pinned -> pinned ? "pinned" : "pageable",
                RingSettings::pinned,
                lab::setPinned);
        choice(
                "Read back",
                List.of(true, false),
                labels -> labels ? "the labels" : "only the picture",
                RingSettings::readback,
                lab::setReadback);
        choice(
                "Interval",
                Stream.concat(
                                Stream.of(OptionalLong.empty()),
                                LongStream.of(1, 2, 4, 6, 8, 16, 33)
                                        .mapToObj(millis -> OptionalLong.of(millis * Times.MILLISECOND)))
                        .toList(),
                tick -> tick.isPresent() ? Times.format(tick.getAsLong()) : "none",
                RingSettings::intervalNanos,
                lab::setInterval);
        choice(
                "When busy",
                List.of(RingSettings.WhenBusy.values()),
                Keywords::of,
                RingSettings::whenBusy,
                lab::setWhenBusy);
        Stream.of(Stage.values()).forEach(this::slider);
        Button drop = Controls.styled(Controls.named("drop-times", new Button("Drop the fixed times")), Styles.SMALL);
        drop.setMaxWidth(Double.MAX_VALUE);
        drop.setOnAction(event -> new ScenarioEdits(workbench).dropStageTimes());
        displays.add(ring -> Controls.show(drop, ring.stageTimes().isPresent()));
        add(drop, 0, getRowCount(), 2, 1);
        workbench.onSettings(() -> workbench
                .scenario()
                .pipeline()
                .ifPresent(pipeline -> displays.forEach(display -> display.accept(pipeline.ring()))));
    }

    private <T> void choice(
            String name,
            List<T> options,
            Function<T, String> words,
            Function<RingSettings, T> current,
            Consumer<T> choose) {
        MenuButton menu = Controls.named(name.toLowerCase(Locale.ROOT).replace(' ', '-'), new MenuButton());
        options.forEach(option -> menu.getItems().add(Controls.item(words.apply(option), () -> choose.accept(option))));
        displays.add(ring -> menu.setText(words.apply(current.apply(ring))));
        row(new Label(name), menu);
    }

    private void slider(Stage stage) {
        Slider slider = Controls.styled(
                Controls.named(stage.lane() + "-time", new Slider(0, LONGEST_MILLIS, 0)),
                Styles.SMALL,
                Keymap.TAKES_ARROWS);
        slider.setBlockIncrement(SLIDER_STEP_MILLIS);
        Label label = new Label();
        label.textProperty()
                .bind(slider.valueProperty()
                        .map(millis ->
                                stage.lane() + " " + Times.format(Math.round(millis.doubleValue() * 100) * 10_000)));
        Runnable apply = () -> lab.setStageTime(
                stage,
                Math.round(
                        Math.round(slider.getValue() / SLIDER_STEP_MILLIS) * SLIDER_STEP_MILLIS * Times.MILLISECOND));
        slider.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> apply.run());
        slider.setOnKeyReleased(event -> {
            if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
                apply.run();
            }
        });
        workbench.playback().onRun(run -> {
            Optional<FrameStats> modelled = run.device().isMeasured()
                    ? Optional.empty()
                    : run.timeline().stats();
            Stream.of(label, slider).forEach(node -> Controls.show(node, modelled.isPresent()));
            double millis = modelled.map(stats -> (double) stats.stages().nanos(stage) / Times.MILLISECOND)
                    .orElse(0.0);
            slider.setMax(Math.max(LONGEST_MILLIS, millis));
            slider.setValue(millis);
        });
        row(label, slider);
    }

    private void row(Label label, Control control) {
        label.setLabelFor(control);
        label.setMinWidth(USE_PREF_SIZE);
        control.setMaxWidth(Double.MAX_VALUE);
        GridPane.setHgrow(control, Priority.ALWAYS);
        addRow(getRowCount(), label, control);
    }
}
