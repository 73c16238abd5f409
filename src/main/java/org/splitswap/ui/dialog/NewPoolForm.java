package org.splitswap.ui.dialog;

import atlantafx.base.theme.Styles;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import org.splitswap.run.scenario.PoolKey;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.ui.control.Controls;

/** An allocator, and those of a new pool's first keys that apply to it. */
final class NewPoolForm extends GridPane {
    final TextField size = Controls.named("pool-size", new TextField("1M"));
    final Label problem = Controls.styled(new Label(), Styles.DANGER, "problem");
    private final TextField minBlock = Controls.named("pool-min-block", new TextField("64K"));
    private final TextField holes = Controls.named("pool-holes", new TextField());
    private final ChoiceBox<String> allocator = Controls.named("pool-allocator", new ChoiceBox<>());

    NewPoolForm() {
        getStyleClass().add("form");
        Stream.of(AllocatorKind.values()).forEach(kind -> allocator.getItems().add(kind.word()));
        allocator.setValue(AllocatorKind.BUDDY.word());
        allocator.setMaxWidth(Double.MAX_VALUE);
        holes.setPromptText("or sizes such as 100K, 500K");
        addRow(0, new Label("Allocator"), allocator);
        addRow(1, new Label("Pool size"), size);
        addRow(2, new Label("Minimum block"), minBlock);
        addRow(3, new Label("Holes"), holes);
        add(problem, 0, 4, 2, 1);
        allocator.valueProperty().subscribe(word -> {
            AllocatorKind kind = AllocatorKind.parse(word);
            minBlock.setDisable(!PoolKey.MIN_BLOCK.appliesTo(kind));
            minBlock.setText(kind == AllocatorKind.BUDDY ? "64K" : kind == AllocatorKind.SLAB ? "4K" : "");
            holes.setDisable(!PoolKey.HOLES.appliesTo(kind));
            if (kind == AllocatorKind.PYTORCH && size.getText().equals("1M")) {
                size.setText("128M"); // its smallest segment is 2M
            }
        });
        size.disableProperty()
                .bind(holes.disableProperty().not().and(holes.textProperty().isNotEmpty()));
    }

    /** What is in the fields that apply. */
    Map<PoolKey, String> fields() {
        Map<PoolKey, String> fields = new EnumMap<>(Map.of(PoolKey.ALLOCATOR, allocator.getValue()));
        Map.of(PoolKey.SIZE, size, PoolKey.MIN_BLOCK, minBlock, PoolKey.HOLES, holes)
                .forEach((key, field) -> fields.put(key, field.isDisable() ? "" : field.getText()));
        return fields;
    }
}
