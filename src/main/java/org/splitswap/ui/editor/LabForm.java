package org.splitswap.ui.editor;

import atlantafx.base.theme.Styles;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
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
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.BundledLoops;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.code.LoopSetting;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;

/**
 * The pipeline's remaining settings: its loop, its memory, its clocks and, on the model, its engines and stage times. Only
 * those that apply are shown.
 */
final class LabForm extends GridPane {
    private static final double LONGEST_MILLIS = 12;
    private static final double SLIDER_STEP_MILLIS = 0.5;

    /** For a setting that only chooses among loops, and so has nothing to say to a program. */
    private static final Predicate<RingSettings> WITHOUT_PROGRAM =
            ring -> ring.program().isEmpty();

    /** A label and its control, or one control across both columns. */
    private record Row(List<Control> parts, Predicate<RingSettings> applies) {}

    private final List<Row> rows = new ArrayList<>();
    private final Workbench workbench;
    private final Lab lab;
    private final List<Consumer<RingSettings>> displays = new ArrayList<>();

    LabForm(Workbench workbench, Lab lab) {
        this.workbench = workbench;
        this.lab = lab;
        getStyleClass().addAll("form", "lab");
        loopChoices();
        tickChoices();
        Stream.of(Stage.values()).forEach(this::slider);
        Button drop = Controls.styled(Controls.named("drop-times", new Button("Drop the fixed times")), Styles.SMALL);
        drop.setMaxWidth(Double.MAX_VALUE);
        drop.setOnAction(event -> new ScenarioEdits(workbench).dropStageTimes());
        across(drop, ring -> ring.stageTimes().isPresent());
        streamChoices();
        displayChoices();
        workbench.onSettings(this::show);
        workbench.playback().onRun(run -> show());
    }

    private void loopChoices() {
        choice(
                "Program",
                Stream.concat(
                                Stream.of(Optional.<LoopSource>empty()),
                                BundledLoops.names().stream()
                                        .map(name -> Optional.<LoopSource>of(new LoopSource.Bundled(name))))
                        .toList(),
                program -> program.map(LabForm::nameOf).orElse("the usual loop"),
                RingSettings::program,
                lab::setProgram,
                ring -> true);
        Label hint = Controls.styled(Controls.named("program-hint", new WrappingLabel()), "hint");
        hint.setText("It decides for itself when to allocate, upload, wait and skip.");
        across(hint, WITHOUT_PROGRAM.negate());
        choice("Fault", List.of(Fault.values()), Keywords::of, RingSettings::fault, lab::setFault, WITHOUT_PROGRAM);
        choice(
                "Buffers",
                List.of(RingSettings.Buffers.values()),
                Keywords::of,
                RingSettings::buffers,
                lab::setBuffers,
                WITHOUT_PROGRAM);
        choice(
                "Staging",
                List.of(true, false),
                pinned -> pinned ? "pinned" : "pageable",
                RingSettings::pinned,
                lab::setPinned,
                ring -> true);
        choice(
                "Read back",
                List.of(true, false),
                labels -> labels ? "the labels" : "only the picture",
                RingSettings::readback,
                lab::setReadback,
                ring -> true);
    }

    private void streamChoices() {
        choice(
                "Upload",
                List.of(RingSettings.Upload.values()),
                Keywords::of,
                RingSettings::upload,
                lab::setUpload,
                WITHOUT_PROGRAM);
        choice(
                "Chunks",
                List.of(1, 2, 3, 4, 8, 16),
                String::valueOf,
                RingSettings::chunks,
                lab::setChunks,
                LoopSetting.CHUNKS::matters);
        choice(
                "Copy engines",
                List.of(1, 2),
                String::valueOf,
                RingSettings::copyEngines,
                lab::setCopyEngines,
                ring -> modelled().isPresent());
    }

    /** A program may need an interval before it can run at all, so that is offered even while it uses none. */
    private void tickChoices() {
        choice(
                "Interval",
                Stream.concat(
                                Stream.of(OptionalLong.empty()),
                                LongStream.of(1, 2, 4, 6, 8, 16, 33)
                                        .mapToObj(millis -> OptionalLong.of(millis * Times.MILLISECOND)))
                        .toList(),
                tick -> tick.isPresent() ? Times.format(tick.getAsLong()) : "none",
                RingSettings::intervalNanos,
                lab::setInterval,
                ring -> true);
        choice(
                "When busy",
                List.of(RingSettings.WhenBusy.values()),
                Keywords::of,
                RingSettings::whenBusy,
                lab::setWhenBusy,
                WITHOUT_PROGRAM);
    }

    /** The same holds for a display. */
    private void displayChoices() {
        choice(
                "Display",
                Stream.concat(
                                Stream.of(Optional.<Double>empty()),
                                Stream.of(30.0, 60.0, 120.0, 144.0).map(Optional::of))
                        .toList(),
                rate -> rate.map(hertz ->
                                BigDecimal.valueOf(hertz).stripTrailingZeros().toPlainString() + " Hz")
                        .orElse("none"),
                ring -> ring.display().map(DisplaySettings::hertz),
                lab::setRefresh,
                ring -> true);
        choice(
                "Mode",
                List.of(DisplaySettings.Mode.values()),
                Keywords::of,
                ring -> ring.display().map(DisplaySettings::mode).orElse(DisplaySettings.Mode.FIFO),
                lab::setDisplayMode,
                ring -> ring.display().isPresent());
    }

    private static String nameOf(LoopSource program) {
        return program instanceof LoopSource.FromFile own
                ? RightToLeft.isolate(String.valueOf(own.file().getFileName()))
                : program instanceof LoopSource.Inline ? "your own" : program.name();
    }

    private void show() {
        workbench.scenario().ring().ifPresent(ring -> {
            displays.forEach(display -> display.accept(ring));
            List<Row> wanted =
                    rows.stream().filter(row -> row.applies().test(ring)).toList();
            // A slider that is put in anew would lose the focus.
            if (!getChildren()
                    .equals(wanted.stream().flatMap(row -> row.parts().stream()).toList())) {
                getChildren().clear();
                wanted.forEach(row -> addRow(getRowCount(), row.parts().toArray(Control[]::new)));
            }
        });
    }

    /** The run on screen, if it is the model's. */
    private Optional<Run> modelled() {
        return workbench.playback().run().filter(run -> !run.device().isMeasured());
    }

    private <T> void choice(
            String name,
            List<T> options,
            Function<T, String> words,
            Function<RingSettings, T> current,
            Consumer<T> choose,
            Predicate<RingSettings> applies) {
        MenuButton menu = Controls.named(name.toLowerCase(Locale.ROOT).replace(' ', '-'), new MenuButton());
        options.forEach(option -> menu.getItems().add(Controls.item(words.apply(option), () -> choose.accept(option))));
        displays.add(ring -> menu.setText(words.apply(current.apply(ring))));
        menu.setMnemonicParsing(false);
        row(SettingLabel.of(name, menu), menu, applies);
    }

    private void slider(Stage stage) {
        Slider slider = Controls.styled(
                Controls.named(stage.lane() + "-time", new Slider(0, LONGEST_MILLIS, 0)),
                Styles.SMALL,
                Keymap.TAKES_ARROWS);
        slider.setBlockIncrement(SLIDER_STEP_MILLIS);
        Label label = SettingLabel.of("", "How long the model takes for one frame's " + stage.lane() + ".", slider);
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
            double millis = lab.modelledTimes()
                    .map(times -> (double) times.nanos(stage) / Times.MILLISECOND)
                    .orElse(0.0);
            slider.setMax(Math.max(LONGEST_MILLIS, millis));
            slider.setValue(millis);
        });
        row(
                label,
                slider,
                ring -> lab.modelledTimes().isPresent()
                        && modelled()
                                .flatMap(run -> run.timeline().lane(stage.lane()))
                                .isPresent());
    }

    private void row(Label label, Control control, Predicate<RingSettings> applies) {
        rows.add(new Row(List.of(label, control), applies));
    }

    private void across(Control control, Predicate<RingSettings> applies) {
        GridPane.setColumnSpan(control, 2);
        rows.add(new Row(List.of(control), applies));
    }
}
