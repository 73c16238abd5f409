package org.splitswap.store;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.WholeFile;

/**
 * A small JSON file in the user's own folder. No failure here stops the program: a file that cannot be read is set
 * aside under another name, and the user is told.
 */
record HomeFile<T>(
        Path file, T empty, Function<Fields, T> reader, Function<T, ObjectNode> writer, Consumer<String> warnings) {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    T read() {
        if (!Files.exists(file)) {
            return empty;
        }
        try {
            Fields fields = new Fields(JSON.readTree(Inputs.text(file)));
            return fields.count("version") == VERSION ? reader.apply(fields) : setAside("is from a newer SplitSwap");
        } catch (IOException | BadInputException e) {
            return setAside("is damaged");
        }
    }

    void write(T value) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            WholeFile.write(
                    file,
                    out -> out.write(JSON.writerWithDefaultPrettyPrinter()
                            .writeValueAsBytes(
                                    Fields.object().put("version", VERSION).setAll(writer.apply(value)))));
        } catch (IOException | BadInputException e) {
            warnings.accept(file + " cannot be written, so changes will not outlast this window.");
        }
    }

    private T setAside(String why) {
        Path aside = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> Path.of(file + ".unread-" + n))
                .filter(name -> !Files.exists(name))
                .findFirst()
                .orElseThrow();
        try {
            Files.move(file, aside);
            warnings.accept("%s %s, so it starts afresh. The old file is kept as %s."
                    .formatted(file.getFileName(), why, aside));
        } catch (IOException e) {
            warnings.accept("%s %s, and is left out.".formatted(file, why));
        }
        return empty;
    }
}
