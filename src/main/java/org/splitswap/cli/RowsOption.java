package org.splitswap.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Keywords;
import org.splitswap.show.figure.Rows;
import picocli.CommandLine.Option;

/** {@code --rows}: what the rows of a pipeline's timeline stand for. */
final class RowsOption {
    @Option(
            names = "--rows",
            paramLabel = "BY",
            description =
                    "A pipeline's rows: stage, queue or engine. Default: stage, or queue where a stage is spread over a few.")
    private @Nullable String rows;

    Optional<Rows> rows() {
        return Optional.ofNullable(rows).map(word -> Keywords.parse(word, "kind of row", Rows.class));
    }
}
