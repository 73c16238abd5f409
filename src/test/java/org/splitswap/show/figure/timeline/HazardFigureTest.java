package org.splitswap.show.figure.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.show.narrate.loop.HazardSentences;

class HazardFigureTest {
    private static final Predicate<Shape.Pen> MISSING =
            pen -> pen.dashed() && pen.colour().equals(Palette.LIGHT.alert());

    private final Run race = racing(2);
    private final int found = LoopPictures.first(race, Hazard.class::isInstance);

    @Test
    void aRaceIsAnArrowFromTheEndOfOneSpanBackToTheStartOfTheOther() {
        Viewpoint viewpoint = LoopPictures.at(race, found);
        Rect upload = LoopPictures.spot(viewpoint, "upload 0").rect();
        Rect compute = LoopPictures.spot(viewpoint, "compute 0").rect();

        assertThat(LoopPictures.lines(LoopPictures.timeline(viewpoint), MISSING))
                .singleElement()
                .satisfies(xy -> {
                    assertThat((double) xy[0]).isCloseTo(upload.right(), within(0.1));
                    assertThat((double) xy[2]).isCloseTo(compute.x(), within(15.0));
                });
        assertThat(LoopPictures.texts(viewpoint)).contains("race, A-in: wait for upload 0");
    }

    @Test
    void aHazardThatIsSelectedHasItsCure() {
        int second = race.trace().next(found, Hazard.class::isInstance).orElseThrow();

        assertThat(LoopPictures.texts(LoopPictures.atEnd(race).selecting(new Target.OfSpan(() -> "race", second))))
                .filteredOn(text -> text.contains("wait for upload"))
                .containsExactly("race, B-in: wait for upload 1");
    }

    @Test
    void aHiddenFutureShowsNothingOfAHazardUntilItsEventAndThenOnlyStandIns() {
        assertThat(LoopPictures.texts(LoopPictures.hidden(race, found - 1)))
                .noneMatch(text -> text.contains("race") || text.equals("Trouble"));
        assertThat(LoopPictures.texts(LoopPictures.hidden(race, found)))
                .contains("compute 0, issued", "race, A-in: wait for upload 0");
    }

    @Test
    void aHazardInEveryFrameIsOneArrowAndAsManyShapesAsThePixelsAllow() {
        Figure figure = LoopPictures.timeline(LoopPictures.atEnd(racing(2000)));

        assertThat(LoopPictures.lines(figure, MISSING)).hasSize(1);
        assertThat(figure.shapes().size()).isLessThan(2000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "event sent = upload(uploads, f, in[s]); | event sent = 0; | unwritten bytes",
                "compute(kernels, f, | compute(kernels, 0, | wrong frame",
                "event back = | release(in[s]); in[s] = new_input(); event back = | use after release"
            })
    void everyKindIsDrawnLegiblyAtItsEvent(String piece, String replacement, String label) {
        Run run = LoopPictures.spoiled(piece, replacement, 3);
        int event = LoopPictures.first(
                run,
                one -> one instanceof Hazard hazard
                        && HazardSentences.label(hazard.kind()).equals(label));

        for (Viewpoint viewpoint : List.of(LoopPictures.at(run, event), LoopPictures.hidden(run, event))) {
            Figure figure = LoopPictures.timeline(viewpoint);
            assertThat(LoopPictures.lines(figure, MISSING)).isNotEmpty();
            assertThat(Legibility.texts(figure)).anyMatch(text -> text.startsWith(label + ", "));
        }
    }

    @Test
    void aDeadlockIsFlagged() {
        Run run = LoopPictures.spoiled("wait(drawn[s]);", "if (f == 2) next_tick();", 3);

        assertThat(LoopPictures.texts(LoopPictures.atEnd(run))).contains("deadlock");
    }

    private static Run racing(int frames) {
        return LoopPictures.spoiled("out[s], sent)", "out[s])", frames);
    }
}
