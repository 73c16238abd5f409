package org.splitswap.show.export;

import java.nio.file.Path;
import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Keywords;

/** The formats that can be exported. A file's extension picks one. */
public enum Format {
    PNG,
    SVG,
    PDF,
    TEX,
    GIF,
    HTML,
    CSV,
    JSON;

    /** The formats of a single picture. */
    public static final List<Format> PICTURES = List.of(PNG, SVG, PDF, TEX);

    public static Format of(Path file) {
        return of(file, List.of(values()));
    }

    public static Format of(Path file, List<Format> allowed) {
        List<String> endings = allowed.stream().map(Format::extension).toList();
        return allowed.stream()
                .filter(format -> Inputs.hasEnding(file, format.extension()))
                .findFirst()
                .orElseThrow(() -> BadInputException.at(
                        file.toString(),
                        0,
                        "the name must end in %s or %s"
                                .formatted(
                                        String.join(", ", endings.subList(0, endings.size() - 1)),
                                        endings.get(endings.size() - 1))));
    }

    public String extension() {
        return "." + Keywords.of(this);
    }

    public boolean isData() {
        return this == CSV || this == JSON;
    }

    /** Whether it is only ever a walk-through. */
    public boolean isAnimated() {
        return this == GIF || this == HTML;
    }
}
