package org.splitswap.ui.warp;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.base.Counts;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.show.narrate.kernel.DeviceSentences;
import org.splitswap.show.narrate.launch.ProblemText;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.model.Playback;

/** What the whole launch came to: its counts beside those before the last change, its problems, and its buffers. */
public final class LaunchResults extends VBox {
    /** More is not for scrolling through; the command's report has all. */
    private static final int MOST_CELLS = 65_536;

    private static final int MOST_PROBLEMS = 6;

    private final Playback playback;
    private final WarpStepper stepper;
    private Optional<LaunchRun> before = Optional.empty();
    private Optional<Run> shown = Optional.empty();
    private String buffer = "";

    public LaunchResults(Playback playback, WarpStepper stepper) {
        this.playback = playback;
        this.stepper = stepper;
        setId("results");
        getStyleClass().add("launch-results");
        playback.onRun(run -> {
            before = shown.filter(
                            old -> old.scenario().source().equals(run.scenario().source()))
                    .flatMap(Run::launch);
            shown = Optional.of(run);
            show();
        });
        playback.futureHidden().subscribe(this::show);
        shown = playback.run();
        show();
    }

    private void show() {
        getChildren().clear();
        shown.flatMap(Run::launch).ifPresent(launch -> {
            if (playback.hidesFuture()) {
                getChildren().add(words("The results are hidden with the future."));
                return;
            }
            getChildren().add(counts(launch.result()));
            launch.device()
                    .ifPresent(outcome -> getChildren()
                            .add(Controls.named("on-device", words(DeviceSentences.of(outcome, launch.result())))));
            launch.result().problems().stream()
                    .limit(MOST_PROBLEMS)
                    .forEach(problem -> getChildren().add(link(problem, launch)));
            if (launch.result().problems().size() > MOST_PROBLEMS) {
                getChildren().add(words("X goes on to the other problems."));
            }
            if (!launch.result().buffers().isEmpty()) {
                buffers(launch.result());
            }
        });
    }

    private GridPane counts(LaunchResult result) {
        Map<String, Function<LaunchResult, String>> rows = new LinkedHashMap<>();
        rows.put(
                "Sectors moved",
                any -> Counts.format(
                        any.lines().stream().mapToLong(LineCounts::sectors).sum()));
        rows.put(
                "Most bank ways",
                any -> ""
                        + any.lines().stream()
                                .mapToInt(LineCounts::bankWays)
                                .max()
                                .orElse(0));
        rows.put("Problems", any -> "" + any.problems().size());
        GridPane table = Controls.styled(new GridPane(), "form");
        table.addRow(0, Controls.styled(new Label("Modelled"), "hint"), Controls.styled(new Label("now"), "hint"));
        before.ifPresent(old -> table.add(Controls.styled(new Label("before"), "hint"), 2, 0));
        rows.forEach((name, figure) -> {
            int row = table.getRowCount();
            table.addRow(row, new Label(name), Controls.styled(new Label(figure.apply(result)), Styles.TEXT_BOLD));
            before.ifPresent(old -> table.add(new Label(figure.apply(old.result())), 2, row));
        });
        return table;
    }

    private Hyperlink link(Problem problem, LaunchRun launch) {
        Hyperlink link = new Hyperlink("Line %s: %s".formatted(problem.line(), ProblemText.label(problem.kind())));
        link.setTooltip(Controls.tooltip(ProblemText.of(problem, launch.range())));
        link.setOnAction(event -> stepper.show(problem));
        return link;
    }

    private void buffers(LaunchResult result) {
        List<String> names = List.copyOf(result.buffers().keySet());
        ListView<String> cells = Controls.styled(Controls.named("final-cells", new ListView<>()), Styles.DENSE);
        ChoiceBox<String> choice = Controls.named("final-buffer", new ChoiceBox<>(FXCollections.observableList(names)));
        choice.setValue(names.contains(buffer) ? buffer : names.get(names.size() - 1));
        choice.valueProperty().subscribe(name -> {
            buffer = name;
            cells.setItems(FXCollections.observableList(
                    lines(name, requireNonNull(result.buffers().get(name)))));
        });
        Label label = new Label(result.finished() ? "At the end" : "When it stopped");
        label.setMinWidth(USE_PREF_SIZE);
        label.setLabelFor(choice);
        cells.setMinHeight(0);
        VBox.setVgrow(cells, Priority.ALWAYS);
        getChildren().addAll(Controls.styled(new HBox(label, choice), "row"), cells);
    }

    /** Each is made only when it is seen. */
    private static List<String> lines(String name, Cells cells) {
        int parts = cells.type().parts().size();
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                if (index == MOST_CELLS) {
                    return "and " + Counts.format(cells.count() - MOST_CELLS) + " more";
                }
                String value = cells.numbers().subList(index * parts, (index + 1) * parts).stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", "));
                return name + "[" + index + "] = " + (parts == 1 ? value : "(" + value + ")");
            }

            @Override
            public int size() {
                return Math.min(cells.count(), MOST_CELLS + 1);
            }
        };
    }

    private static Label words(String text) {
        Label label = Controls.styled(new WrappingLabel(), "hint");
        label.setText(text);
        return label;
    }
}
