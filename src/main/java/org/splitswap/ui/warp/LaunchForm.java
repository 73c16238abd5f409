package org.splitswap.ui.warp;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.splitswap.base.Counts;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.launch.ArgumentSpec;
import org.splitswap.run.scenario.launch.LaunchSizes;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.run.scenario.yaml.LaunchWriter;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.LaunchParameter;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.SettingField;
import org.splitswap.ui.model.Workbench;

/** A launch's kernel, sizes and arguments. Enter in a field, or leaving it, runs the launch again. */
public final class LaunchForm extends GridPane {
    private static final List<Integer> WARPS = List.of(4, 8, 16, 32, 64);

    /** A longer list is not for a field of one line. */
    private static final int LONGEST_ARGUMENT = 2000;

    private final Workbench workbench;
    private final LaunchEdits edits;
    private final List<Consumer<LaunchSpec>> displays = new ArrayList<>();

    /** What the rows were made for. They stay while it does, so that a field keeps the focus. */
    private List<Object> made = List.of();

    public LaunchForm(Workbench workbench) {
        this.workbench = workbench;
        edits = new LaunchEdits(workbench);
        getStyleClass().addAll("form", "lab");
        workbench.onSettings(() -> workbench.scenario().launch().ifPresent(this::show));
        workbench.playback().onRun(run -> workbench.scenario().launch().ifPresent(this::show));
    }

    private void show(LaunchSpec launch) {
        List<Object> wanted = List.of(launch.source(), launch.kernel(), launch.macros());
        if (!wanted.equals(made)) {
            made = wanted;
            displays.clear();
            getChildren().clear();
            fill(launch);
        }
        displays.forEach(display -> display.accept(launch));
    }

    private void fill(LaunchSpec launch) {
        List<String> kernels =
                launch.kernels().stream().map(ProgramFunction::name).toList();
        if (kernels.size() > 1) {
            menu(
                    "Kernel",
                    "Which of the source's kernels is launched",
                    kernels,
                    now -> now.kernel().orElseThrow(),
                    edits::setKernel);
        }
        field(
                "Global",
                "global",
                "The work-items of the whole launch: one size, or two as in 8 × 8",
                now -> sizes(LaunchSizes.global(now.range())),
                edits::setGlobal);
        field(
                "Local",
                "local",
                "The work-items of one work-group, which share local memory and barriers",
                now -> sizes(LaunchSizes.local(now.range())),
                edits::setLocal);
        menu(
                "Warp",
                "The lanes that run in lock-step: 32 on most GPUs, and 4 or 8 to fit a slide",
                WARPS,
                now -> now.range().warp(),
                edits::setWarp);
        field(
                "Group",
                "group",
                "The work-group that you step through, counted row by row from 0",
                now -> "" + now.group().orElseGet(this::tracedGroup),
                edits::setGroup);
        Label heading = Controls.styled(new Label("Arguments"), "hint");
        List<LaunchParameter> parameters = LaunchParameter.of(launch.function());
        if (!parameters.isEmpty()) {
            add(heading, 0, getRowCount(), 2, 1);
        }
        for (LaunchParameter parameter : parameters) {
            String help = parameter.space() == Space.PRIVATE
                    ? parameter.type().name() + " " + parameter.name()
                    : "%s %s *%s\n%s"
                            .formatted(
                                    parameter.space(),
                                    parameter.type().name(),
                                    parameter.name(),
                                    parameter.space() == Space.LOCAL
                                            ? "Such as count: 64"
                                            : "Such as count: 64, fill: index (or zero, or random), or a list as in [3, 1, 2]");
            field(
                    parameter.name(),
                    "arg-" + parameter.name(),
                    help,
                    now -> argument(now, parameter.name()),
                    typed -> edits.setArgument(parameter.name(), typed));
        }
    }

    private static String sizes(List<Integer> sizes) {
        return sizes.stream().map(String::valueOf).collect(Collectors.joining(" × "));
    }

    private static String argument(LaunchSpec launch, String name) {
        ArgumentSpec argument = requireNonNull(launch.args().get(name));
        if (argument instanceof ArgumentSpec.Listed list && list.numbers().size() > LONGEST_ARGUMENT) {
            return Counts.of(list.numbers().size(), "listed value");
        }
        return LaunchWriter.text(argument).replaceAll("\\s+", " ").replaceAll("^\\{|}$", "");
    }

    private void field(
            String name, String id, String help, Function<LaunchSpec, String> current, Predicate<String> set) {
        SettingField field = new SettingField(
                () -> workbench.scenario().launch().map(current).orElse(""), set, this::requestFocus);
        displays.add(launch -> field.show());
        row(name, help, Controls.named("launch-" + id, field));
    }

    private <T> void menu(
            String name, String help, List<T> options, Function<LaunchSpec, T> current, Consumer<T> choose) {
        MenuButton menu = Controls.named("launch-" + name.toLowerCase(Locale.ROOT), new MenuButton());
        menu.setMnemonicParsing(false);
        options.forEach(option -> menu.getItems().add(Controls.item(option.toString(), () -> choose.accept(option))));
        displays.add(launch -> menu.setText(current.apply(launch).toString()));
        row(name, help, menu);
    }

    private void row(String name, String help, Control control) {
        Label label = new Label(name);
        label.setMnemonicParsing(false);
        label.setLabelFor(control);
        label.setMinWidth(USE_PREF_SIZE);
        label.maxWidthProperty().bind(widthProperty().multiply(0.45));
        Stream.of(label, control).forEach(part -> part.setTooltip(Controls.tooltip(help)));
        control.setMaxWidth(Double.MAX_VALUE);
        GridPane.setHgrow(control, Priority.ALWAYS);
        addRow(getRowCount(), label, control);
    }

    /** The one that the run chose, where the scenario names none. */
    private int tracedGroup() {
        return workbench
                .playback()
                .run()
                .flatMap(Run::launch)
                .map(launch -> launch.group().index())
                .orElse(0);
    }
}
