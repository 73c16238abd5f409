package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.show.narrate.Pseudocode;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.model.Playback;

/** The kernels that ran, and the host loop and the allocator as pseudocode, with the current event's line lit. */
final class CodePanel extends Panel {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>//.*|  # .*)|(?<number>\\b\\d+u?\\b)"
                    + "|(?<keyword>#\\w+|\\b(?:__\\w+|u?int4?|float[24]?|long|bool|void|const|if|else|for|while|return|true|wait|queue)\\b)");

    private static final double LEAST_HEIGHT = 200;

    private final Playback playback;
    private final ObservableValue<String> fontSize;
    private final TabPane tabs = Controls.styled(new TabPane(), Styles.DENSE);
    private final List<ListView<Pseudocode.Line>> lists = new ArrayList<>();

    CodePanel(Playback playback, DoubleExpression scale) {
        super("code", "Code");
        this.playback = playback;
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        VBox.setVgrow(tabs, Priority.ALWAYS);
        getChildren().add(tabs);
        tabs.minHeightProperty().bind(scale.multiply(LEAST_HEIGHT));
        fontSize = scale.map(factor -> Theme.fontSize(factor.doubleValue()));
        playback.onRun(this::show);
        playback.futureHidden()
                .addListener((property, old, now) -> playback.run().ifPresent(this::show));
        playback.onPicture(viewpoint -> lists.forEach(list -> {
            int lit = IntStream.range(0, list.getItems().size())
                    .filter(line -> viewpoint
                            .event()
                            .filter(list.getItems().get(line).runs())
                            .isPresent())
                    .findFirst()
                    .orElse(-1);
            list.getSelectionModel().clearAndSelect(lit);
            if (lit >= 0) {
                Controls.reveal(list, lit, list::scrollTo);
            }
        }));
    }

    private void show(Run run) {
        int selected = tabs.getSelectionModel().getSelectedIndex();
        tabs.getTabs().clear();
        lists.clear();
        run.ring().ifPresent(ring -> tabs.getTabs().add(new Tab("Host loop", list(hostLoop(ring)))));
        tabs.getTabs().add(new Tab("Allocator", list(Pseudocode.allocator())));
        for (KernelListing kernel : run.map().map(MapResult::kernels).orElse(List.of())) {
            ListView<Pseudocode.Line> source = list(kernel.source()
                    .lines()
                    .map(text -> new Pseudocode.Line(text, Pseudocode.Change.NONE, event -> false))
                    .toList());
            Label facts = Controls.styled(new Label(String.join("\n", kernel.facts())), "hint", "facts");
            facts.setMnemonicParsing(false);
            facts.setMinHeight(USE_PREF_SIZE);
            VBox.setVgrow(source, Priority.ALWAYS);
            source.scrollTo((int) kernel.source()
                    .lines()
                    .takeWhile(text -> !text.startsWith("__kernel"))
                    .count());
            tabs.getTabs().add(new Tab(kernel.function().replace('_', ' '), new VBox(source, facts)));
        }
        // Not on the pane itself: its headers would lose their padding if the size changed during a layout.
        tabs.getTabs().forEach(tab -> tab.getContent().styleProperty().bind(fontSize));
        tabs.getSelectionModel()
                .select(Math.max(0, Math.min(selected, tabs.getTabs().size() - 1)));
        status.setText(run.ring()
                .map(RingSettings::fault)
                .filter(fault -> fault != Fault.NONE && !playback.hidesFuture())
                .map(fault -> "− is the fault, and + its fix")
                .orElse(""));
    }

    private List<Pseudocode.Line> hostLoop(RingSettings ring) {
        return playback.hidesFuture() ? Pseudocode.hostLoopAsWritten(ring) : Pseudocode.hostLoop(ring);
    }

    private ListView<Pseudocode.Line> list(List<Pseudocode.Line> lines) {
        ListView<Pseudocode.Line> list =
                Controls.styled(new ListView<>(FXCollections.observableList(lines)), "listing", Tweaks.EDGE_TO_EDGE);
        list.setCellFactory(view -> new ListCell<>() {
            @Override
            protected void updateItem(Pseudocode.@Nullable Line line, boolean empty) {
                super.updateItem(line, empty);
                setGraphic(line == null ? null : highlight(line));
            }
        });
        lists.add(list);
        return list;
    }

    private static Node highlight(Pseudocode.Line line) {
        String sign =
                switch (line.change()) {
                    case NONE -> "  ";
                    case REMOVED -> "− ";
                    case ADDED -> "+ ";
                };
        HBox words = Controls.styled(new HBox(new Text(sign)), Keywords.of(line.change()));
        words.setAlignment(Pos.CENTER_LEFT);
        Matcher token = TOKEN.matcher(line.text());
        int end = 0;
        while (token.find()) {
            String kind = Stream.of("comment", "number", "keyword")
                    .filter(group -> token.group(group) != null)
                    .findFirst()
                    .orElseThrow();
            words.getChildren()
                    .addAll(
                            new Text(line.text().substring(end, token.start())),
                            Controls.styled(new Text(token.group()), kind));
            end = token.end();
        }
        words.getChildren().add(new Text(line.text().substring(end)));
        return words;
    }
}
