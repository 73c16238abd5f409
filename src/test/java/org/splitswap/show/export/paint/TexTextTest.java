package org.splitswap.show.export.paint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;

class TexTextTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
        50% of a_b & #1 => 50\\% of a\\_b \\& \\#1
        \\input{x} => $\\backslash$input$\\{$x$\\}$
        ^^5c ~ $ => \\^{}\\^{}5c \\~{} $\\$$
        --bare => -\\kern0pt{}-bare
        a  b => a \\ b
        25 µs → Zoë Åsa Łoś í => 25 $\\mu$s $\\rightarrow$ Zo\\"{e} \\r{A}sa \\L{}o\\'{s} \\'{\\i}
        """)
    void specialCharactersPrintAsThemselves(String text, String tex) {
        assertThat(TexText.escape(text, false)).isEqualTo(tex);
    }

    @Test
    void whatLatexLacksIsDrawnAndTheRestStaysText() {
        assertThat(TexText.escape("pool Жук\n1", true))
                .startsWith("pool \\outlines{")
                .endsWith(";} 1")
                .containsOnlyOnce("\\outlines");
    }

    @Test
    void anyCharacterComesOutAsAscii() {
        assertThat(new Random(18).ints(400, 0, 0x3000).mapToObj(Character::toString))
                .allSatisfy(text -> assertThat(TexText.escape("a" + text + "😀", false))
                        .matches("[ -~\\n]*+")
                        .doesNotContain("^^"));
    }

    @Test
    void wordsThatFollowEachOtherAreOneNode() {
        Sketch sketch = new Sketch();
        sketch.text("int", 0, 10, Shape.Anchor.START, Typeface.BODY, new Colour(0));
        sketch.text("i;", Typeface.BODY.width("int "), 10, Shape.Anchor.START, Typeface.BODY, new Colour(0xff));
        sketch.text("far", 80, 10, Shape.Anchor.START, Typeface.BODY, new Colour(0));
        assertThat(TikzPainter.picture(Page.plain("", sketch.finish(100, 20), Palette.LIGHT)))
                .contains("{{int} {\\color{c0000FF}i;}}};", "{far}};");
    }
}
