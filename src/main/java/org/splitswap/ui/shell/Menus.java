package org.splitswap.ui.shell;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.store.Recordings;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.ui.Settings;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.model.Display;
import org.splitswap.ui.model.Models;

/** The menus whose items depend on what the user has done. Each is filled as it opens, which also keeps the start quick. */
record Menus(Models models, Commands commands) {
    MenuButton scenarios(BooleanSupplier withTeaching) {
        MenuButton menu = menu("scenarios", "", () -> {
            List<MenuItem> items = new ArrayList<>();
            Map<String, List<Menu>> byKind = new LinkedHashMap<>();
            for (Examples.Group group : Examples.groups()) {
                Scenario first = Examples.load(group.names().get(0));
                byKind.computeIfAbsent(
                                first.isPoolOnly()
                                        ? "Pools"
                                        : first.pipeline().isPresent() ? "Pipelines" : group.heading(),
                                kind -> new ArrayList<>())
                        .add(submenu(
                                group.heading(),
                                group.names().stream()
                                        .map(name -> opening(Examples.load(name).title(), Path.of(name)))));
            }
            byKind.forEach(
                    (kind, groups) -> items.add(groups.size() == 1 ? groups.get(0) : submenu(kind, groups.stream())));
            items.add(submenu(
                    "Recorded on a real GPU",
                    Recordings.names().stream()
                            .map(name -> opening(Recordings.scenario(name).title(), Path.of(name)))));
            items.add(new SeparatorMenuItem());
            items.add(submenu(
                    "Recent",
                    models.display().settings().get().recent().stream()
                            .map(name -> opening(name, new File(name).toPath()))));
            commands.scenario.forEach(action -> items.add(Keymap.menuItem(action)));
            if (withTeaching.getAsBoolean()) {
                items.add(submenu("Teach", commands.teaching.stream().map(Keymap::menuItem)));
            }
            return items;
        });
        models.workbench()
                .onSettings(() -> menu.setText(
                        RightToLeft.isolate(models.workbench().scenario().title())));
        return menu;
    }

    MenuButton view() {
        Display display = models.display();
        return menu("view", "View", () -> {
            Settings settings = display.settings().get();
            List<MenuItem> items = new ArrayList<>(
                    commands.viewing.stream().map(Keymap::menuItem).toList());
            items.add(new SeparatorMenuItem());
            Display.THEMES.forEach(theme -> items.add(ticked(
                    theme == Palette.LIGHT ? "Light" : theme == Palette.DARK ? "Dark" : "High contrast",
                    settings.theme() == theme,
                    () -> display.setTheme(theme))));
            items.add(new SeparatorMenuItem());
            items.add(ticked("Reduced motion", settings.reducedMotion(), display::toggleMotion));
            return items;
        });
    }

    /** It leaves out the actions that are for another kind of scenario. */
    static MenuButton of(String id, String text, List<Action> actions) {
        return menu(
                id,
                text,
                () -> actions.stream()
                        .filter(action -> !action.isDisabled())
                        .map(Keymap::menuItem)
                        .toList());
    }

    /** Those of some actions that suit the run on screen. */
    MenuButton forRun(String id, String text, List<Action> actions) {
        return menu(
                id,
                text,
                () -> actions.stream()
                        .filter(action -> !action.isDisabled()
                                && models.playback()
                                        .run()
                                        .filter(run -> RunKind.suits(action, run))
                                        .isPresent())
                        .map(Keymap::menuItem)
                        .toList());
    }

    private MenuItem opening(String title, Path name) {
        return Controls.item(title, () -> models.opener().open(List.of(name)));
    }

    private static MenuItem ticked(String text, boolean ticked, Runnable action) {
        MenuItem item = Controls.item(text, action);
        item.setGraphic(new FontIcon(Feather.CHECK));
        item.getGraphic().setVisible(ticked);
        return item;
    }

    private static Menu submenu(String heading, Stream<? extends MenuItem> items) {
        Menu menu = new Menu(heading, null, items.toArray(MenuItem[]::new));
        menu.setDisable(menu.getItems().isEmpty());
        return menu;
    }

    private static MenuButton menu(String id, String text, Supplier<List<MenuItem>> items) {
        MenuButton menu = Controls.named(id, new MenuButton(text));
        menu.setMnemonicParsing(false);
        menu.setOnShowing(event -> menu.getItems().setAll(items.get()));
        return menu;
    }
}
