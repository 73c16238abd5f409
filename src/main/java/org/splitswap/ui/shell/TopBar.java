package org.splitswap.ui.shell;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.course.Deck;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;

/** The scenario menu, the transport buttons, and the other menus. */
final class TopBar extends HBox {
    /** Below this width the Teach button would crowd out the scenario's title, so its items go into the scenario menu. */
    private static final double ROOM_TO_TEACH = 1150;

    private final BooleanBinding narrow = widthProperty().lessThan(ROOM_TO_TEACH);

    TopBar(Guide guide, Commands commands, ProgramCommands program) {
        Models models = guide.models();
        getStyleClass().add("top-bar");
        Playback playback = models.playback();
        Menus menus = new Menus(models, commands);
        MenuButton help = Controls.styled(Menus.of("help", "", commands.help), Styles.BUTTON_ICON, Tweaks.NO_ARROW);
        help.setGraphic(new FontIcon(Feather.HELP_CIRCLE));
        help.setAccessibleText("Help");
        HBox transport = Controls.styled(new HBox(), "transport");
        commands.transport.forEach(action ->
                transport.getChildren().add(action.equals(commands.play) ? play(action, playback) : button(action)));
        MenuButton scenarios = menus.scenarios(narrow::get);
        MenuButton until = menus.forRun("until", "Run until", both(commands.runUntil, program.runUntil()));
        MenuButton experiments = menus.forRun(
                "experiments", "Try", both(both(program.editing(), commands.predicting), commands.experiments));
        Button learn = Controls.named("learn", new Button("Learn"));
        learn.setOnAction(event -> guide.navigator().showLearn());
        MenuButton teach = Menus.of("teach", "Teach", commands.teaching);
        Button workbench = Controls.named("workbench", new Button("Full workbench"));
        workbench.setOnAction(event -> guide.navigator().showWorkbench());
        List<Region> stepping = List.of(transport, until, speed(playback));
        List<Region> others = List.of(
                learn,
                teach,
                experiments,
                menus.view(),
                Controls.named("export", ActionUtils.createButton(commands.export)),
                workbench,
                help);
        Stream.concat(stepping.stream(), others.stream()).forEach(fixed -> fixed.setMinWidth(USE_PREF_SIZE));
        getChildren().addAll(scenarios, Controls.spring());
        getChildren().addAll(stepping);
        getChildren().add(Controls.spring());
        getChildren().addAll(others);

        // A lesson leaves out what it has no use for, and a tour all but the way to play it and the way out.
        List<Region> all = Stream.of(List.<Region>of(scenarios), stepping, others)
                .flatMap(List::stream)
                .toList();
        Runnable arrange = () -> {
            List<Region> leftOut = models.tutor()
                    .shownCard()
                    .get()
                    .filter(card -> card.place().deck() instanceof Deck.OfLesson)
                    .map(card -> card.card().show().contains(WindowPart.CONTROLS)
                            ? List.<Region>of(teach)
                            : List.<Region>of(teach, until, experiments))
                    .orElse(narrow.get() ? List.of(workbench, teach) : List.of(workbench));
            boolean tour = guide.navigator().isInTour();
            all.forEach(part -> Controls.show(
                    part, tour ? part.equals(transport) || part.equals(workbench) : !leftOut.contains(part)));
        };
        models.tutor().shownCard().subscribe(shown -> arrange.run());
        narrow.subscribe(now -> arrange.run());
    }

    private static List<Action> both(List<Action> first, List<Action> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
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
}
