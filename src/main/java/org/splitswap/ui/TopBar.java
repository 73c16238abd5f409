package org.splitswap.ui;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.Keywords;
import org.splitswap.export.PictureFormat;
import org.splitswap.figure.View;
import org.splitswap.scenario.Examples;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Workbench;

/** The scenario menu, the transport buttons, the badge, and export. */
final class TopBar extends HBox {
    TopBar(Workbench workbench, Commands commands) {
        getStyleClass().add("top-bar");
        Playback playback = workbench.playback();
        MenuButton until = new MenuButton("Run until");
        commands.runUntil.forEach(action -> until.getItems().add(commands.menuItem(action)));
        MenuButton help = Controls.styled(
                new MenuButton("", new FontIcon(Feather.HELP_CIRCLE)), Styles.BUTTON_ICON, Tweaks.NO_ARROW);
        help.setAccessibleText("Help");
        commands.help.forEach(action -> help.getItems().add(commands.menuItem(action)));
        HBox transport = Controls.styled(new HBox(), "transport");
        commands.transport.forEach(action ->
                transport.getChildren().add(action.equals(commands.play) ? play(action, playback) : button(action)));
        MenuButton lab = Controls.named("experiments", new MenuButton("Try"));
        commands.experiments.forEach(action -> lab.getItems().add(commands.menuItem(action)));
        MenuButton speed = speed(playback);
        MenuButton export = export(playback, commands.exports);
        Stream.of(transport, until, speed, lab, export, help).forEach(fixed -> fixed.setMinWidth(USE_PREF_SIZE));
        getChildren()
                .addAll(
                        scenarios(workbench, commands),
                        Controls.spring(),
                        transport,
                        until,
                        speed,
                        Controls.spring(),
                        badge(playback),
                        lab,
                        export,
                        help);
    }

    private static MenuButton scenarios(Workbench workbench, Commands commands) {
        MenuButton menu = Controls.named("scenarios", new MenuButton());
        menu.setMnemonicParsing(false);
        workbench.onSettings(() -> menu.setText(workbench.scenario().title()));
        for (Examples.Group group : Examples.groups()) {
            Menu examples = new Menu(group.heading());
            group.names().stream()
                    .map(Examples::load)
                    .forEach(example ->
                            examples.getItems().add(Controls.item(example.title(), () -> workbench.open(example))));
            menu.getItems().add(examples);
        }
        menu.getItems().add(new SeparatorMenuItem());
        commands.scenario.forEach(action -> menu.getItems().add(commands.menuItem(action)));
        return menu;
    }

    private static Button button(Action action) {
        Button button = ActionUtils.createButton(action, ActionUtils.ActionTextBehavior.HIDE);
        button.graphicProperty().unbind();
        button.setGraphic(new FontIcon((Ikon) action.getProperties().get(Ikon.class)));
        button.setAccessibleText(action.getText());
        return Controls.named(action.getText().toLowerCase(Locale.ROOT).replace(' ', '-'), button);
    }

    private static Button play(Action action, Playback playback) {
        Button button = Controls.styled(button(action), Styles.ACCENT);
        playback.playing().subscribe(playing -> {
            button.setText(playing ? "Pause" : "Play");
            button.setGraphic(new FontIcon(playing ? Feather.PAUSE : Feather.PLAY));
        });
        return button;
    }

    private static MenuButton speed(Playback playback) {
        DoubleFunction<String> times =
                speed -> BigDecimal.valueOf(speed).stripTrailingZeros().toPlainString() + "×";
        MenuButton menu = Controls.named("speed", new MenuButton());
        menu.setTooltip(new Tooltip("Playing speed; 1× is one event a second  (< and >)"));
        menu.textProperty().bind(playback.speed().map(speed -> times.apply(speed.doubleValue())));
        Playback.SPEEDS.forEach(
                speed -> menu.getItems().add(Controls.item(times.apply(speed), () -> playback.setSpeed(speed))));
        return menu;
    }

    private static Label badge(Playback playback) {
        Label badge = Controls.named("badge", new Label("no run yet"));
        playback.onRun(run -> {
            boolean measured = run.device().isMeasured();
            badge.setText(run.device().badge());
            badge.pseudoClassStateChanged(PseudoClass.getPseudoClass("measured"), measured);
            badge.setTooltip(new Tooltip(
                    measured
                            ? "Times were " + run.device().badge()
                            : "Times come from a model, and not from a device"));
        });
        return badge;
    }

    private static MenuButton export(Playback playback, Exports exports) {
        MenuButton menu = new MenuButton("Export");
        playback.onRun(run -> menu.getItems()
                .setAll(Stream.of(View.values())
                        .filter(view -> view.suits(run))
                        .flatMap(view -> Stream.of(PictureFormat.values())
                                .map(format -> Controls.item(
                                        "The %s as %s…".formatted(Keywords.of(view), format),
                                        () -> exports.choose(view, format))))
                        .toList()));
        return menu;
    }
}
