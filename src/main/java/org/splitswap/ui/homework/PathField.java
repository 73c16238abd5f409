package org.splitswap.ui.homework;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.splitswap.base.BadInputException;

/** A file's or a folder's name, which can be typed, chosen or dropped. */
final class PathField extends HBox {
    final TextField text = new TextField();

    /** The last name that the user chose in a file chooser, which has asked about replacing it. */
    private String chosen = "";

    private String suggested = "";

    PathField(String id, String prompt, Supplier<Optional<Path>> chooser) {
        super(4);
        text.setId(id);
        text.setPromptText(prompt);
        setHgrow(text, Priority.ALWAYS);
        Button browse = new Button("Choose…");
        browse.setMinWidth(USE_PREF_SIZE);
        browse.setOnAction(event -> chooser.get().ifPresent(path -> {
            chosen = path.toString();
            show(chosen);
        }));
        text.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        text.setOnDragDropped(event -> {
            event.getDragboard().getFiles().stream().findFirst().ifPresent(file -> show(file.toString()));
            event.setDropCompleted(true);
        });
        getChildren().addAll(text, browse);
    }

    /** Windows puts quotes round a path that is copied. */
    static String unquoted(String typed) {
        return typed.strip().replaceFirst("^\"(.*)\"$", "$1");
    }

    /** Empty if nothing is typed. */
    Optional<Path> path() {
        String typed = unquoted(text.getText());
        try {
            return typed.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Path.of(typed).toAbsolutePath());
        } catch (InvalidPathException e) {
            throw new BadInputException("'" + typed + "' cannot be the name of a file");
        }
    }

    Path require(String what) {
        return path().orElseThrow(() -> new BadInputException("Choose " + what + "."));
    }

    /** The file, unless the user has been asked about replacing it. */
    List<Path> unconfirmed() {
        return text.getText().equals(chosen) ? List.of() : path().stream().toList();
    }

    /** Keeps this field at a name beside another's file, until the user changes it. */
    void follow(PathField other, String name) {
        other.text.textProperty().subscribe(() -> {
            if (text.getText().equals(suggested)) {
                File file = new File(unquoted(other.text.getText()));
                suggested = file.isFile() ? new File(file.getAbsoluteFile().getParentFile(), name).toString() : "";
                show(suggested);
            }
        });
    }

    /** The end of a long path says the most. */
    void show(String path) {
        text.setText(path);
        text.end();
    }
}
