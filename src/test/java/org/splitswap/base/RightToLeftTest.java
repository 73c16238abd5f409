package org.splitswap.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Bidi;
import org.junit.jupiter.api.Test;

class RightToLeftTest {
    private static final String LOAD = "טען";
    private static final String SAVE = "حفظ";

    @Test
    void aNumberStaysBetweenTheNameAndItsUnit() {
        assertThat(asSeen(LOAD + " · 7 ms")).startsWith("ms");
        assertThat(asSeen(RightToLeft.isolateIn(LOAD + " · 7 ms"))).isEqualTo(reversed(LOAD) + " · 7 ms");
        assertThat(asSeen(RightToLeft.isolateIn("alloc " + SAVE + " 64K")))
                .isEqualTo("alloc " + reversed(SAVE) + " 64K");
    }

    @Test
    void namesInAListKeepTheirOrderAndTheWordsOfOneNameKeepTheirs() {
        assertThat(asSeen(RightToLeft.isolateIn(LOAD + " → " + SAVE + ", " + LOAD)))
                .isEqualTo(reversed(LOAD) + " → " + reversed(SAVE) + ", " + reversed(LOAD));
        assertThat(asSeen(RightToLeft.isolateIn(LOAD + " " + SAVE + " ends")))
                .isEqualTo(reversed(LOAD + " " + SAVE) + " ends");
    }

    @Test
    void aTitleIsOnePieceWhateverItsPunctuation() {
        String title = LOAD + ", " + SAVE + "!";
        String line = RightToLeft.isolateIn(RightToLeft.isolate(title) + " 2 of 3");
        assertThat(asSeen(line)).isEqualTo(reversed(title) + " 2 of 3");
        assertThat(RightToLeft.isolateIn(line)).isEqualTo(line);
    }

    @Test
    void anOverrideInANameTurnsNothingRound() {
        assertThat(asSeen(RightToLeft.isolateIn("a\u202eb takes 12 ms"))).isEqualTo("ab takes 12 ms");
    }

    @Test
    void otherTextIsLeftAsItIs() {
        assertThat(RightToLeft.isolateIn("größe 图 · 3 µs")).isEqualTo("größe 图 · 3 µs");
        assertThat(RightToLeft.isolate("größe")).isEqualTo("größe");
    }

    /** The characters from left to right, as Unicode's algorithm places them. */
    private static String asSeen(String line) {
        Bidi bidi = new Bidi(line, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT);
        String[] characters = new String[line.length()];
        byte[] levels = new byte[line.length()];
        for (int i = 0; i < levels.length; i++) {
            characters[i] = line.substring(i, i + 1);
            levels[i] = (byte) bidi.getLevelAt(i);
        }
        Bidi.reorderVisually(levels, 0, characters, 0, levels.length);
        return String.join("", characters).replaceAll("\\p{Cf}", "");
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }
}
