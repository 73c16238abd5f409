package org.splitswap.ui.editor;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.PoolEditor;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;
import org.splitswap.ui.panel.EventTable;
import org.splitswap.ui.warp.LaunchForm;
import org.splitswap.ui.warp.LaunchResults;
import org.splitswap.ui.warp.WarpStepper;

/** The settings, the operations and the events, with any notice beneath them. */
public final class Sidebar extends VBox {
    public final VBox noticeSlot = new VBox();

    private final Runnable filler;
    private Runnable toRequestField = () -> {};

    public Sidebar(Workbench workbench, PoolEditor editor, Lab lab, WarpStepper warps) {
        getStyleClass().addAll("sidebar", "card-panel");
        filler = () -> workbench.playback().catchUp(() -> makeControls(workbench, editor, lab, warps));
    }

    private void makeControls(Workbench workbench, PoolEditor editor, Lab lab, WarpStepper warps) {
        Button undo = Controls.named("undo", Controls.iconButton(Feather.CORNER_UP_LEFT, "Undo", workbench::undo));
        Button redo = Controls.named("redo", Controls.iconButton(Feather.CORNER_UP_RIGHT, "Redo", workbench::redo));
        undo.disableProperty().bind(workbench.canUndo().not());
        redo.disableProperty().bind(workbench.canRedo().not());
        OperationList operations = new OperationList(workbench.playback(), editor);
        TabPane tabs = Controls.styled(
                new TabPane(new Tab("Operations", operations), new Tab("Events", new EventTable(workbench.playback()))),
                Styles.DENSE);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        VBox.setVgrow(tabs, Priority.ALWAYS);
        toRequestField = () -> {
            tabs.getSelectionModel().selectFirst();
            operations.focusRequest();
        };

        Button revert = Controls.named("revert", new Button("Back to the original"));
        revert.setMaxWidth(Double.MAX_VALUE);
        revert.setOnAction(event -> new ScenarioEdits(workbench).revert());
        workbench.onSettings(() -> revert.setDisable(workbench.original().isEmpty()));
        HBox.setHgrow(revert, Priority.ALWAYS);
        HBox revertRow = Controls.styled(new HBox(revert, undo, redo), "row");
        revertRow
                .visibleProperty()
                .bind(Bindings.not(
                        revert.disableProperty().and(undo.disableProperty()).and(redo.disableProperty())));
        // It keeps its room while it is hidden, or else it would come up where the field for requests has just been.
        ScrollPane experiments = new ScrollPane(new LabForm(workbench, lab));
        experiments.setFitToWidth(true);
        Tab labTab = new Tab("Lab", experiments);
        ScrollPane keys = new ScrollPane(new PoolForm(workbench));
        keys.setFitToWidth(true);
        Tab poolTab = new Tab("Pool", keys);
        chooseTabs(tabs, workbench, warps, poolTab, labTab);
        Button fix = Controls.styled(Controls.named("fix", new Button()), Styles.SUCCESS);
        fix.setMaxWidth(Double.MAX_VALUE);
        fix.setOnAction(event -> lab.applyFix());
        workbench.onSettings(() -> {
            Optional<Fault> fault = workbench
                    .scenario()
                    .pipeline()
                    .map(pipeline -> pipeline.ring().fault());

            Controls.show(fix, fault.orElse(Fault.NONE) != Fault.NONE);
            fix.setText("Fix: " + fault.map(Fault::fix).orElse(""));
        });
        getChildren().setAll(List.of(new SettingsForm(workbench), tabs, noticeSlot, fix, revertRow));
    }

    /** The tab that suits the kind of scenario comes up, and then stays as the user leaves it. */
    private static void chooseTabs(TabPane tabs, Workbench workbench, WarpStepper warps, Tab pool, Tab lab) {
        Tab steps = tabs.getTabs().get(0);
        Tab events = tabs.getTabs().get(1);
        ScrollPane form = new ScrollPane(new LaunchForm(workbench));
        form.setFitToWidth(true);
        Tab launch = new Tab("Launch", form);
        Tab results = new Tab("Results", new LaunchResults(workbench.playback(), warps));
        workbench.onSettings(() -> {
            Scenario scenario = workbench.scenario();
            List<Tab> wanted = scenario.launch().isPresent()
                    ? List.of(launch, events, results)
                    : List.of(steps, events, scenario.pipeline().isPresent() ? lab : pool);
            tabs.getTabs().retainAll(wanted);
            wanted.stream()
                    .filter(tab -> !tabs.getTabs().contains(tab))
                    .forEach(tab -> tabs.getTabs().add(wanted.indexOf(tab), tab));
        });
        ObjectProperty<Tab> usual = new SimpleObjectProperty<>(steps);
        usual.subscribe(tab -> tabs.getSelectionModel().select(tab));
        workbench
                .playback()
                .onRun(run -> usual.set(
                        run.launch().isPresent() ? launch : run.scenario().isPoolOnly() ? steps : events));
    }

    /** The sidebar keeps its place, but is empty until this is called. */
    public void fill() {
        filler.run();
    }

    /** Puts the focus in the field for requests, and says whether that is on screen. */
    public boolean focusRequest() {
        if (getScene() == null || getChildren().isEmpty()) {
            return false;
        }
        toRequestField.run();
        return true;
    }
}
