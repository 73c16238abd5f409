package org.splitswap.ui.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.GridPane;
import org.splitswap.base.Keywords;
import org.splitswap.run.scenario.PoolKey;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.SettingField;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;

/** The keys of the pool that apply to its allocator. Enter in a field, or leaving it, runs the scenario again. */
final class PoolForm extends GridPane {
    private record Row(PoolKey key, Label label, Control control, Consumer<PoolSpec> display) {}

    private final Workbench workbench;
    private final List<Row> rows = new ArrayList<>();

    PoolForm(Workbench workbench) {
        this.workbench = workbench;
        getStyleClass().addAll("form", "lab");
        field(PoolKey.SIZE, "as needed");
        field(PoolKey.HOLES, "such as 100K, 500K");
        field(PoolKey.MIN_BLOCK, "the usual");
        field(PoolKey.MAX_BLOCK, "no limit");
        menu(
                PoolKey.FREE_LIST,
                allocator -> PoolKey.freeListsOf(allocator).stream()
                        .map(Keywords::of)
                        .toList());
        menu(PoolKey.COALESCE, allocator -> List.of("true", "false"));
        menu(
                PoolKey.KEEP,
                allocator ->
                        Stream.of(Conventions.Half.values()).map(Keywords::of).toList());
        field(PoolKey.HEADER, "0");
        field(PoolKey.ALIGN, "1");
        field(PoolKey.BASE, "0");
        field(PoolKey.PAGE, "none");
        field(PoolKey.AUTO_DEFRAG, "off");
        workbench.onSettings(this::show);
    }

    private void field(PoolKey key, String unset) {
        SettingField field = new SettingField(
                () -> valueOf(key), typed -> new ScenarioEdits(workbench).setPoolKey(key, typed), this::requestFocus);
        field.setPromptText(unset);
        row(key, field, pool -> field.show());
    }

    /** The first option is the default. */
    private void menu(PoolKey key, Function<AllocatorKind, List<String>> options) {
        MenuButton menu = new MenuButton();
        row(key, menu, pool -> {
            List<String> words = options.apply(pool.allocator());
            menu.setText(pool.keys().getOrDefault(key, words.get(0)));
            menu.getItems()
                    .setAll(words.stream()
                            .map(word -> Controls.item(word, () -> new ScenarioEdits(workbench).setPoolKey(key, word)))
                            .toList());
        });
    }

    private String valueOf(PoolKey key) {
        return workbench.scenario().pool().keys().getOrDefault(key, "").replaceAll("[\\[\\]]", "");
    }

    private void row(PoolKey key, Control control, Consumer<PoolSpec> display) {
        rows.add(new Row(key, SettingLabel.of(key, Controls.named("key-" + key.word(), control)), control, display));
    }

    private void show() {
        PoolSpec pool = workbench.scenario().pool();
        rows.forEach(row -> row.display().accept(pool));
        List<Row> wanted = rows.stream()
                .filter(row -> row.key().appliesTo(pool.allocator()))
                .toList();
        // A field that is put in anew would lose the focus.
        if (!getChildren()
                .equals(wanted.stream()
                        .flatMap(row -> Stream.of(row.label(), row.control()))
                        .toList())) {
            getChildren().clear();
            wanted.forEach(row -> addRow(getRowCount(), row.label(), row.control()));
        }
    }
}
