package org.splitswap.ui.code;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndentationTest {
    private final Indentation braces = Syntax.kernel().indentation();

    /** Two carets stand for the ends of a selection, and a slash for the end of a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        enter | '  a;^'          | '  a;/  ^'
        enter | 'if (a) {^'      | 'if (a) {/    ^'
        enter | '  f() {^}'      | '  f() {/      ^/  }'
        enter | '^  a;'          | '/^  a;'
        enter | ' f(a,/   b) {^' | ' f(a,/   b) {/     ^'
        enter | 'f(a,/  g(b),^'  | 'f(a,/  g(b),/  ^'
        enter | 'a;/  b)^'       | 'a;/  b)/  ^'
        tab   | 'ab^c'           | 'ab  ^c'
        tab   | 'a^a/b/^c'       | '^    aa/    b/^c'
        back  | '      a^b'      | '  a^b'
        back  | '^ a/\tb^'       | '^a/b^'
        back  | '^'              | '^'
        brace | '  {/   {}/    ^' | '  {/   {}/  }^'
        brace | 'f(a,/  b) {/    ^' | 'f(a,/  b) {/}^'
        brace | '{ a^'           | '{ a}^'
        brace | '    ^'          | '    }^'
        """)
    void aKeyIndents(String key, String before, String after) {
        String text = before.replace('/', '\n').replace("^", "");
        int from = before.indexOf('^');
        int to = Math.max(from, before.lastIndexOf('^') - 1);
        Indentation.Edit edit =
                switch (key) {
                    case "enter" -> braces.enter(text, from, to);
                    case "tab" -> braces.tab(text, from, to);
                    case "back" -> braces.backTab(text, from, to);
                    default -> braces.closingBrace(text, from, to);
                };

        StringBuilder typed = new StringBuilder(text)
                .replace(edit.from(), edit.to(), edit.text())
                .insert(edit.caret(), '^');
        if (edit.anchor() != edit.caret()) {
            typed.insert(edit.anchor(), '^');
        }
        assertThat(typed.toString().replace('\n', '/')).isEqualTo(after);
    }

    @Test
    void aCommentNeitherOpensABlockNorHidesOne() {
        assertThat(braces.enter("a; // {", 7, 7).text()).isEqualTo("\n");
        assertThat(braces.enter("{ // a", 6, 6).text()).isEqualTo("\n    ");
    }
}
