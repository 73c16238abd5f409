package org.splitswap.ui.control;

import atlantafx.base.theme.Styles;
import java.util.function.IntConsumer;
import javafx.event.ActionEvent;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.RightToLeft;

/** Small things that several parts of the window do to their controls. */
public final class Controls {
    private Controls() {}

    public static <N extends Node> N styled(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static <N extends Node> N named(String id, N node) {
        node.setId(id);
        return node;
    }

    public static Region spring() {
        Region spring = new Region();
        HBox.setHgrow(spring, Priority.ALWAYS);
        return spring;
    }

    /** Shows a node, or hides it so that it takes no room. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    public static Button iconButton(Ikon icon, String purpose, Runnable action) {
        Button button = styled(new Button("", new FontIcon(icon)), Styles.BUTTON_ICON, Styles.FLAT, "tight");
        button.setTooltip(new Tooltip(purpose));
        button.setAccessibleText(purpose);
        button.setOnAction(event -> action.run());
        return button;
    }

    /** A small button for an action, which is disabled when that is. */
    public static Button iconButton(Ikon icon, Action action) {
        Button button = iconButton(icon, action.getLongText(), () -> action.handle(new ActionEvent()));
        button.disableProperty().bind(action.disabledProperty());
        return button;
    }

    /** A menu item whose text is shown as it is, underscores included. */
    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(RightToLeft.isolateIn(text));
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** Scrolls a list or table, unless the row is already well in view. */
    public static void reveal(Control list, int row, IntConsumer scrollTo) {
        VirtualFlow<?> flow = (VirtualFlow<?>) list.lookup(".virtual-flow");
        if (flow == null || flow.getFirstVisibleCell() == null || flow.getLastVisibleCell() == null) {
            scrollTo.accept(Math.max(0, row - 3));
        } else if (row < flow.getFirstVisibleCell().getIndex()
                || row >= flow.getLastVisibleCell().getIndex()) {
            scrollTo.accept(Math.max(0, row - 3));
            flow.layout();
            flow.scrollTo(Math.max(0, row)); // a long jump goes by estimated heights, and can fall short
        }
    }

    /** Has a node say what it is, when it is pointed at and when the keyboard comes to it. */
    public static <N extends Node> N explain(N node, String words) {
        Tooltip tip = tooltip(words);
        Tooltip.install(node, tip);
        node.setFocusTraversable(true);
        explainOnFocus(node, tip);
        return node;
    }

    /** The keyboard gets the tip that the pointer would, until it types or moves on. */
    public static void explainOnFocus(Node node, Tooltip tip) {
        node.setAccessibleHelp(tip.getText());
        tip.setConsumeAutoHidingEvents(false);
        node.addEventFilter(KeyEvent.KEY_PRESSED, event -> tip.hide());
        node.focusVisibleProperty().addListener((property, old, byKeyboard) -> {
            Bounds place = node.localToScreen(node.getLayoutBounds());
            if (byKeyboard && place != null) {
                tip.show(node, place.getMinX(), place.getMaxY() + 2);
            } else {
                tip.hide();
            }
        });
    }

    /** A label that takes as many lines as it needs. */
    public static Label wrapped(String words, String style) {
        Label label = styled(new Label(ProseView.unbroken(words)), style);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** A tooltip that comes quickly, wraps, and stays for as long as it is being read. */
    public static Tooltip tooltip(String words) {
        Tooltip tip = new Tooltip(words);
        tip.getStyleClass().add("explanation");
        tip.setShowDelay(Duration.millis(250));
        tip.setShowDuration(Duration.INDEFINITE);
        return tip;
    }
}
