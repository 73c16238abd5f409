package org.splitswap.show.figure.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.EventType;

class SwapFigureTest {
    private static final Rect CARDS = new Rect(0, 0, 600, SetsFigure.HEIGHT);
    private static final String PIPELINE =
            "pipeline: {points: 9, kernel: grid, frames: 7, sets: %s, " + Runs.TEXTBOOK_TIMES + "}";

    private final Run run = Runs.modelled(PIPELINE.formatted(2));
    private final int secondSwap = run.trace()
            .next(Runs.first(run, EventType.SWAP), EventType.SWAP::matches)
            .orElseThrow();

    @Test
    void thePointersCrossAtASwap() {
        List<Figure> moments = DoubleStream.of(1, 0.7, 0.3, 0)
                .mapToObj(early -> cards(run, secondSwap - early))
                .toList();
        assertThat(moments.stream().map(figure -> text(figure, "(was )?front").x()))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(moments.stream().map(figure -> -text(figure, "back").x()))
                .isSorted()
                .doesNotHaveDuplicates();
        Figure after = moments.get(3);
        assertThat(text(after, "front").x())
                .isCloseTo(text(after, "Set B: front").x(), within(0.01));
        assertThat(text(after, "back").x()).isCloseTo(text(after, "Set A: back").x(), within(0.01));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 6})
    void theSetsNeverMoveAndAPointerIsTrueOfItsSet(int sets) {
        Run several = Runs.modelled(PIPELINE.formatted(sets));
        List<Rect> places = places(cards(several, Trace.START));
        for (int cursor = 0; cursor <= several.trace().last(); cursor++) {
            assertThat(places(cards(several, cursor - 0.5))).isEqualTo(places);
            Figure figure = cards(several, cursor);
            List<RingState.SetState> states =
                    several.trace().stateAt(cursor).ring().sets();
            texts(figure).filter(text -> text.text().matches("front|back")).forEach(pointer -> {
                int set = IntStream.range(0, sets)
                        .filter(each -> places.get(each).contains(pointer.x(), CARDS.centreY()))
                        .findFirst()
                        .orElseThrow();
                assertThat(Keywords.of(states.get(set).role())).isEqualTo(pointer.text());
            });
        }
    }

    @Test
    void bothCardsFillTheBufferInUseWithTheirSetsColour() {
        Figure figure = cards(run, secondSwap);
        List<Shape.Text> inUse = texts(figure)
                .filter(text -> text.text().matches("input|output|staging")
                        && text.face().bold())
                .toList();
        assertThat(inUse).extracting(Shape.Text::text).containsExactly("input", "staging");
        assertThat(inUse.stream()
                        .map(text -> boxesAt(figure, text)
                                .reduce((behind, front) -> front)
                                .orElseThrow()
                                .fill()))
                .containsExactly(Palette.LIGHT.series(0), Palette.LIGHT.series(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {162, 220, 500})
    void theSwapTagCoversNothing(int height) {
        for (double early : List.of(0.9, 0.5, 0.0)) {
            Viewpoint viewpoint = new Viewpoint(run, secondSwap - early, Target.none(), Palette.LIGHT);
            Sketch sketch = new Sketch();
            TimelineGeometry geometry = TimelineGeometry.of(
                    new Rect(0, 0, 700, height), viewpoint, TimelineGeometry.opening(viewpoint), true);
            TimelineFigure.draw(sketch, viewpoint, geometry);
            Figure figure = sketch.finish(700, height);
            List<Shape.Box> under = boxesAt(figure, text(figure, "swap")).toList();
            assertThat(under).hasSize(1);
            assertThat(texts(figure).filter(text -> text.text().startsWith("Set ")))
                    .hasSize(2)
                    .allMatch(name -> name.left() > under.get(0).rect().right());
        }
    }

    private static Figure cards(Run shown, double position) {
        Sketch sketch = new Sketch();
        new SetsFigure(sketch, CARDS, new Viewpoint(shown, position, Target.none(), Palette.LIGHT)).draw();
        return sketch.finish(CARDS.width(), CARDS.height());
    }

    private static List<Rect> places(Figure figure) {
        return figure.spots().stream().map(Figure.Spot::rect).toList();
    }

    private static Stream<Shape.Text> texts(Figure figure) {
        return figure.shapes().stream().filter(Shape.Text.class::isInstance).map(Shape.Text.class::cast);
    }

    private static Shape.Text text(Figure figure, String pattern) {
        return texts(figure)
                .filter(text -> text.text().matches(pattern))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Shape.Box> boxesAt(Figure figure, Shape.Text text) {
        return figure.shapes().stream()
                .filter(Shape.Box.class::isInstance)
                .map(Shape.Box.class::cast)
                .filter(box -> box.rect().contains(text.x(), text.baseline() - 3));
    }
}
