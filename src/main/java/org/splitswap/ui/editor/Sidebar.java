package org.splitswap.ui.editor;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.PoolEditor;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;
import org.splitswap.ui.panel.EventTable;

/** The settings, the operations and the events, with any notice beneath them. */
public final class Sidebar extends VBox {
    public final VBox noticeSlot = new VBox();

    private final OperationList operations;
    private final TabPane tabs;
    private final List<Node> parts;

    public Sidebar(Workbench workbench, PoolEditor editor, Lab lab) {
        Button undo = Controls.named("undo", Controls.iconButton(Feather.CORNER_UP_LEFT, "Undo", workbench::undo));
        Button redo = Controls.named("redo", Controls.iconButton(Feather.CORNER_UP_RIGHT, "Redo", workbench::redo));
        undo.disableProperty().bind(workbench.canUndo().not());
        redo.disableProperty().bind(workbench.canRedo().not());
        getStyleClass().addAll("sidebar", "card-panel");
        operations = new OperationList(workbench.playback(), editor);
        tabs = Controls.styled(
                new TabPane(new Tab("Operations", operations), new Tab("Events", new EventTable(workbench.playback()))),
                Styles.DENSE);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        VBox.setVgrow(tabs, Priority.ALWAYS);
        // The tab that suits the kind of scenario comes up, and then stays as the user leaves it.
        IntegerProperty usualTab = new SimpleIntegerProperty();
        usualTab.subscribe(tab -> tabs.getSelectionModel().select(tab.intValue()));
        workbench.playback().onRun(run -> usualTab.set(run.scenario().isPoolOnly() ? 0 : 1));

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
        revertRow.managedProperty().bind(revertRow.visibleProperty());
        ScrollPane experiments = new ScrollPane(new LabForm(workbench, lab));
        experiments.setFitToWidth(true);
        Tab labTab = new Tab("Lab", experiments);
        ScrollPane keys = new ScrollPane(new PoolForm(workbench));
        keys.setFitToWidth(true);
        Tab poolTab = new Tab("Pool", keys);
        Button fix = Controls.styled(Controls.named("fix", new Button()), Styles.SUCCESS);
        fix.setMaxWidth(Double.MAX_VALUE);
        fix.setOnAction(event -> lab.applyFix());
        workbench.onSettings(() -> {
            Optional<Fault> fault = workbench
                    .scenario()
                    .pipeline()
                    .map(pipeline -> pipeline.ring().fault());
            Tab settings = fault.isEmpty() ? poolTab : labTab;
            if (!tabs.getTabs().contains(settings)) {
                tabs.getTabs().removeAll(List.of(poolTab, labTab));
                tabs.getTabs().add(settings);
            }
            Controls.show(fix, fault.orElse(Fault.NONE) != Fault.NONE);
            fix.setText("Fix: " + fault.map(Fault::fix).orElse(""));
        });
        parts = List.of(new SettingsForm(workbench), tabs, noticeSlot, fix, revertRow);
    }

    /** The sidebar keeps its place, but is empty until this is called. */
    public void fill() {
        getChildren().setAll(parts);
    }

    /** Puts the focus in the field for requests, and says whether that is on screen. */
    public boolean focusRequest() {
        if (tabs.getScene() == null) {
            return false;
        }
        tabs.getSelectionModel().selectFirst();
        operations.focusRequest();
        return true;
    }
}
