package org.splitswap.ui.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Spinner;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.show.code.LoopSetting;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.DeviceMenu;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;

/** The device, the allocator, and a pipeline's or a task graph's settings. Each control shows the workbench and changes it. */
public final class SettingsForm extends GridPane {
    private static final List<Integer> USUAL_POINTS = List.of(10_000, 100_000, 1_000_000, 10_000_000);

    private static final String OWN = "your own";

    private record Row(Label label, Control control, Predicate<Scenario> applies) {}

    private final Workbench workbench;
    private final MenuButton device = Controls.named("device", new MenuButton());
    private final Spinner<Integer> sets = Controls.named("sets", new Spinner<>(1, Limits.SETS, 2));
    private final ComboBox<String> points = Controls.named("points", new ComboBox<>());
    private final MenuButton kernel = Controls.named("kernel-choice", new MenuButton());
    private final MenuButton policy = Controls.named("policy", new MenuButton());
    private final MenuButton allocator = Controls.named("allocator", new MenuButton());
    private final List<Row> rows = new ArrayList<>();
    private final boolean inOneRow;
    private boolean showing;

    /** So that a look at a bundled kernel does not lose it. */
    private Optional<OwnKernel> lastOwn = Optional.empty();

    public SettingsForm(Workbench workbench) {
        this(workbench, Orientation.VERTICAL);
    }

    public SettingsForm(Workbench workbench, Orientation orientation) {
        this.workbench = workbench;
        inOneRow = orientation == Orientation.HORIZONTAL;
        getStyleClass().add("form");
        device.setMnemonicParsing(false);
        sets.getStyleClass().add(Spinner.STYLE_CLASS_SPLIT_ARROWS_HORIZONTAL);
        sets.valueProperty()
                .addListener(
                        (property, old, count) -> unlessShowing(() -> new ScenarioEdits(workbench).setSets(count)));
        points.setEditable(true);
        // After Enter or Esc the keys are the window's again, so that Space plays and does not type.
        points.addEventHandler(KeyEvent.KEY_RELEASED, event -> {
            if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.ESCAPE) {
                show();
                points.getEditor().setText(points.getValue());
                requestFocus();
            }
        });
        USUAL_POINTS.forEach(count -> points.getItems().add(Counts.format(count)));
        points.valueProperty().addListener((property, old, typed) -> unlessShowing(() -> setPoints(typed)));
        addKernels();
        for (Policy choice : Policy.values()) {
            policy.getItems()
                    .add(Controls.item(
                            Keywords.of(choice),
                            () -> new ScenarioEdits(workbench)
                                    .setScheduler(old -> new SchedulerSettings(choice, old.streams(), old.workers()))));
        }
        for (AllocatorKind kind : AllocatorKind.values()) {
            allocator.getItems().add(Controls.item(kind.word(), () -> new ScenarioEdits(workbench).setAllocator(kind)));
        }
        Predicate<Scenario> pipeline = scenario -> scenario.pipeline().isPresent();
        row("Device", device, scenario -> true);
        row("Allocator", allocator, scenario -> (!inOneRow && scenario.launch().isEmpty()) || scenario.isPoolOnly());
        row(
                "Sets",
                sets,
                scenario -> scenario.ring().filter(LoopSetting.SETS::matters).isPresent());
        row("Points", points, pipeline);
        row("Kernel", kernel, pipeline);
        row("Policy", policy, scenario -> scenario.tasks().isPresent());
        workbench.onSettings(this::show);
        workbench.deviceMenu().onChange(this::showDevices);
        workbench.deviceMenu().searchIfUnnamed();
        device.setOnShowing(event -> workbench.deviceMenu().search());
    }

    private void addKernels() {
        ScenarioEdits edits = new ScenarioEdits(workbench);
        for (KernelKind kind : KernelKind.values()) {
            kernel.getItems().add(Controls.item(Keywords.of(kind), () -> edits.setKernel(kind)));
        }
        kernel.getItems().add(Controls.item(OWN, () -> edits.setKernel(lastOwn.orElseGet(edits::firstOwnKernel))));
        kernel.setTooltip(Controls.tooltip(
                "What labels the points. Shift+I edits a kernel of your own; or drop its .cl file on the window."));
    }

    private void row(String name, Control control, Predicate<Scenario> applies) {
        rows.add(new Row(SettingLabel.of(name, control), control, applies));
    }

    private void showDevices() {
        DeviceMenu menu = workbench.deviceMenu();
        device.setText(menu.name());
        List<MenuItem> items = new ArrayList<>();
        menu.items()
                .forEach(item -> items.add(
                        Controls.item(item.name(), () -> new ScenarioEdits(workbench).setDevice(item.choice()))));
        if (menu.found().isEmpty()) {
            MenuItem waiting = new MenuItem("Looking for devices…");
            waiting.setDisable(true);
            items.add(waiting);
        }
        menu.found()
                .map(DeviceMenu.Found::problems)
                .filter(problems -> !problems.isEmpty())
                .ifPresent(problems -> items.add(Controls.item(
                        "Why a device is missing…", () -> workbench.notices().tell(String.join(" ", problems)))));
        device.getItems().setAll(items);
    }

    private void setPoints(String typed) {
        try {
            new ScenarioEdits(workbench).setPoints(Counts.parse(typed, "points", 1, Limits.POINTS));
        } catch (BadInputException e) {
            workbench.notices().complain(e);
            Platform.runLater(this::show);
        }
    }

    private void unlessShowing(Runnable change) {
        if (!showing) {
            change.run();
        }
    }

    private void show() {
        showing = true;

        Optional<PipelineSpec> pipeline = workbench.scenario().pipeline();
        List<Row> wanted = rows.stream()
                .filter(row -> row.applies().test(workbench.scenario()))
                .toList();
        if (!getChildren()
                .equals(wanted.stream()
                        .flatMap(row -> Stream.of(row.label(), row.control()))
                        .toList())) {
            getChildren().clear();
            wanted.forEach(row -> addRow(inOneRow ? 0 : wanted.indexOf(row), row.label(), row.control()));
        }
        workbench
                .scenario()
                .tasks()
                .ifPresent(tasks -> policy.setText(Keywords.of(tasks.scheduler().policy())));
        allocator.setText(workbench.scenario().pool().allocator().word());
        pipeline.ifPresent(spec -> {
            sets.getValueFactory().setValue(spec.ring().sets());
            WorkloadSpec.PointSource source = spec.workload().points();
            points.setValue(
                    source instanceof WorkloadSpec.FromFile from
                            ? String.valueOf(from.file().getFileName())
                            : Counts.format(((WorkloadSpec.Generated) source).count()));
            kernel.setText(spec.workload().kernel() instanceof KernelKind kind ? Keywords.of(kind) : OWN);
            lastOwn = spec.ownKernel().or(() -> lastOwn);
        });
        showing = false;
    }
}
