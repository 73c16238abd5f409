package org.splitswap.ui.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.runtime.lang.Library;

class SyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        wa^it(e);                          | wait
        upload(q, (f + ^1), in);           | upload
        upload(q, f, part(in, 0, ^4));     | part
        upload(q, f, part(in, 0, 4)^);     | upload
        upload(q, f, own(^                 | upload
        wait(e); int s = (^                |
        ^                                  |
        """)
    void theHelpIsForTheCallAroundTheCaret(String text, String call) {
        assertThat(Syntax.hostLoop()
                        .callAround(text.replace("^", ""), text.indexOf('^'))
                        .map(Library.Function::name))
                .isEqualTo(Optional.ofNullable(call));
    }

    @Test
    void aScenarioHasKeysNumbersAndComments() {
        String text = "min-block: 64K # or 1M\ntitle: a#b";

        assertThat(Syntax.yaml().spans(text))
                .extracting(span -> span.kind() + " " + text.substring(span.start(), span.end()))
                .containsExactly("KEYWORD min-block", "NUMBER 64K", "COMMENT # or 1M", "KEYWORD title");
    }
}
