package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Inputs;

/** Programs that use the library keep their own locale, so no number may be formatted in the default one. */
class RootLocaleTest {
    /** A literal that has a conversion with local digits, and is followed by {@code formatted}. */
    private static final Pattern LOCAL_DIGITS = Pattern.compile(
            "%(\\d+\\$)?[-,+0-9.]*[dfeg][^\"\\n]*\"\\)?\\s*\\.formatted\\(|String\\.format\\((?!\\s*Locale\\.ROOT)");

    @Test
    void noSourceFormatsANumberInTheDefaultLocale() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file ->
                                    LOCAL_DIGITS.matcher(Inputs.text(file)).find()))
                    .isEmpty();
        }
    }
}
