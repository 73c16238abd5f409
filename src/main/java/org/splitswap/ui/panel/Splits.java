package org.splitswap.ui.panel;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import org.splitswap.ui.model.Display;

/** Fills split panes, and remembers where the user puts the divider of each arrangement. */
final class Splits {
    /** What a pane is to hold, and where its divider is until the user moves it. */
    record Filling(SplitPane pane, double divider, List<? extends Node> parts) {
        String arrangement() {
            return parts.stream()
                    .map(Node::getId)
                    .collect(Collectors.joining(" ", "", " " + Math.round(100 * divider)));
        }
    }

    private final Display display;
    private final SplitPane root;

    Splits(Display display, SplitPane root, SplitPane... inner) {
        this.display = display;
        this.root = root;
        Stream.concat(Stream.of(root), Stream.of(inner)).forEach(this::rememberDivider);
    }

    /** Leaves a pane alone if it has its parts already, so that its divider stays. A part may go from one pane to another. */
    void fill(Filling... fillings) {
        List<Filling> changed = Stream.of(fillings)
                .filter(filling -> !filling.arrangement().equals(filling.pane().getUserData())
                        || !filling.parts().equals(filling.pane().getItems()))
                .toList();
        changed.forEach(filling -> filling.pane().getItems().clear());
        changed.forEach(this::fillEmpty);
    }

    private void fillEmpty(Filling filling) {
        SplitPane pane = filling.pane();
        String arrangement = filling.arrangement();
        pane.getItems().setAll(filling.parts());
        Runnable place =
                () -> pane.setDividerPositions(display.remembered(arrangement).orElse(filling.divider()));
        place.run();
        // A part that has just come in has no size yet, and the pane would leave it so.
        Platform.runLater(() -> {
            if (arrangement.equals(pane.getUserData())) {
                root.applyCss();
                root.layout();
                place.run();
            }
        });
        pane.setUserData(arrangement);
    }

    private void rememberDivider(SplitPane pane) {
        pane.addEventHandler(MouseEvent.MOUSE_RELEASED, event -> {
            if (event.getTarget() instanceof Node node
                    && Stream.of(node, node.getParent())
                            .anyMatch(part -> part != null
                                    && pane.equals(part.getParent())
                                    && part.getStyleClass().contains("split-pane-divider"))) {
                display.remember(Map.of(String.valueOf(pane.getUserData()), pane.getDividerPositions()[0]));
            }
        });
    }
}
