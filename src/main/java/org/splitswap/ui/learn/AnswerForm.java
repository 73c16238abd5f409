package org.splitswap.ui.learn;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.SettingField;
import org.splitswap.ui.model.Coach;

/** A control for each setting that the open exercise lets a student change. It is out of sight in other exercises. */
final class AnswerForm extends GridPane {
    private final Coach coach;
    private final Map<String, SettingField> fields = new HashMap<>();
    private final Map<String, MenuButton> menus = new HashMap<>();
    private Map<String, String> values = Map.of();

    AnswerForm(Coach coach) {
        this.coach = coach;
        getStyleClass().addAll("form", "exercise-settings");
        coach.onSettings(this::show);
        coach.beforeCheck(() -> fields.values().stream()
                .filter(SettingField::isFocused)
                .forEach(field -> field.fireEvent(new ActionEvent())));
        show();
    }

    private void show() {
        Set<String> before = values.keySet();
        values = coach.settings();
        if (!values.keySet().equals(before)) {
            getChildren().clear();
            fields.clear();
            menus.clear();
            values.keySet().forEach(this::addRow);
        }
        fields.values().forEach(SettingField::show);
        menus.forEach((key, menu) -> menu.setText(values.get(key)));
        Controls.show(this, !values.isEmpty());
    }

    private void addRow(String key) {
        List<String> choices = choices(key).toList();
        Control control =
                Controls.named("answer-" + key.replace('.', '-'), choices.isEmpty() ? field(key) : menu(key, choices));
        control.setMaxWidth(Double.MAX_VALUE);
        setHgrow(control, Priority.ALWAYS);
        Label label = new Label(key.substring(key.indexOf('.') + 1).replaceFirst("\\.(?!.*\\.)", ": "));
        label.setLabelFor(control);
        addRow(getRowCount(), label, control);
    }

    private Control field(String key) {
        SettingField field =
                new SettingField(() -> values.getOrDefault(key, ""), typed -> set(key, typed), this::requestFocus);
        fields.put(key, field);
        return field;
    }

    private Control menu(String key, List<String> choices) {
        MenuButton menu = new MenuButton();
        choices.forEach(choice -> menu.getItems().add(Controls.item(choice, () -> set(key, choice))));
        menus.put(key, menu);
        return menu;
    }

    /** All fields go together, since a value that was refused may suit this one. */
    private boolean set(String key, String value) {
        Map<String, String> typed = new HashMap<>();
        fields.forEach((other, field) -> typed.put(other, field.getText()));
        typed.put(key, value);
        return coach.set(typed);
    }

    private static Stream<String> choices(String key) {
        return switch (key) {
            case "scheduler.policy" -> Stream.of(Policy.values()).map(Keywords::of);
            case "pool.allocator" -> Stream.of(AllocatorKind.values()).map(AllocatorKind::word);
            case "pipeline.kernel" -> Stream.of(KernelKind.values()).map(Keywords::of);
            case "pipeline.display.mode" ->
                Stream.of(DisplaySettings.Mode.values()).map(Keywords::of);
            default -> Stream.empty();
        };
    }
}
