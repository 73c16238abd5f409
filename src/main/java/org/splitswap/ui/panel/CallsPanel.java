package org.splitswap.ui.panel;

import javafx.beans.binding.DoubleExpression;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.runtime.lang.Library;
import org.splitswap.ui.code.CodeEditor;
import org.splitswap.ui.code.Syntax;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.control.Theme;

/** What a host loop can call, beside the editor. A click types the call. */
final class CallsPanel extends Panel {
    CallsPanel(CodeEditor editor, DoubleExpression scale, Runnable hide) {
        super("calls", "Calls");
        status.setText("A click types one at the caret");
        header.getChildren().add(Controls.iconButton(Feather.X, "Hide the calls", hide));
        VBox list = Controls.styled(new VBox(), "calls");
        list.getChildren()
                .add(
                        help(
                                "FRAMES, SETS and CHUNKS come from the scenario. The types are queue, buffer and event; the event 0 is always complete."));
        for (Library.Function call : Syntax.hostLoop().calls()) {
            Hyperlink signature = Controls.named("call-" + call.name(), new Hyperlink(call.signature()));
            signature.setMnemonicParsing(false);
            signature.setWrapText(true);
            signature.setMinHeight(USE_PREF_SIZE);
            signature.setOnAction(
                    event -> editor.insert(call.name() + "()", call.parameters().isEmpty() ? 0 : 1));
            list.getChildren().add(new VBox(signature, help(call.help())));
        }
        list.styleProperty().bind(scale.map(factor -> Theme.fontSize(factor.doubleValue())));
        ScrollPane scroll = new ScrollPane(list);
        scroll.setFitToWidth(true);
        VBox.setVgrow(scroll, Priority.ALWAYS);
        getChildren().add(scroll);
    }

    private static Label help(String words) {
        Label label = new Label(words);
        label.setMnemonicParsing(false);
        label.setWrapText(true);
        label.setMinHeight(USE_PREF_SIZE);
        return label;
    }
}
