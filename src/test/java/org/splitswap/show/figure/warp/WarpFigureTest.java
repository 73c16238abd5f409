package org.splitswap.show.figure.warp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Resources;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.show.figure.paper.Poster;

class WarpFigureTest {
    private static final Rect NARROW = new Rect(4, 4, 470, 440);

    private static Run launch(String name) {
        return List.of("transpose", "wide", "faulty").contains(name)
                ? Runs.modelled(Resources.text("/launches/" + name + ".yaml"))
                : Runs.example(name);
    }

    private static Viewpoint atStep(String name, int step) {
        Run run = launch(name);
        return new Viewpoint(run, run.trace().endOfStep(step), Target.none(), Palette.LIGHT);
    }

    private static Figure figure(Viewpoint viewpoint, Rect area) {
        Sketch sketch = new Sketch();
        WarpFigure.draw(sketch, area, viewpoint);
        return sketch.finish(area.right() + 4, area.bottom() + 4);
    }

    private static List<String> tips(Figure figure) {
        return figure.spots().stream().map(spot -> spot.tip().get()).toList();
    }

    /** Where each lane's box is, by lane. */
    private static List<Rect> lanes(Figure figure, Colour fill) {
        return figure.shapes().stream()
                .flatMap(shape -> shape instanceof Shape.Box box && fill.equals(box.fill())
                        ? Stream.of(box.rect())
                        : Stream.empty())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            divergent-branch | 4  | The warp splits: 4 lanes go in, 4 wait            | lanes 1, 3, 4, 7: the test on line 6 was false
            divergent-branch | 5  | Warp 0 runs line 7 in 4 of its 8 lanes            | 4 idle
            coalesced-read   | 2  | Warp 0 runs line 4                                | 100% of it used
            strided-read     | 2  | Scattered: 4 sectors of cities move, where 1 would do | 25% of it used
            bank-conflict    | 4  | Bank conflict: one bank serves 8 words of far in turn | 8-way
            padded-rows      | 4  | Warp 0 runs line 6                                | no conflict
            lost-update      | 3  | Lost update: lanes 1 and 3 both read 0 and wrote 1 | 4 lost
            atomic-update    | 3  | Atomic: 3 lanes take turns at counts[2]           | atomic on counts
            missing-barrier  | 8  | Race at near[5]: work-items 0 and 5               | !
            missing-guard    | 2  | Out of bounds at longitudes[13]: work-item 13     | [15]
            transpose        | 36 | Warp 5 waits at the barrier                       | 6 warps waiting
            transpose        | 36 | Warp 5 waits at the barrier                       | local id
            """)
    void theBackRowIsToldWhatHappens(String name, int step, String headline, String detail) {
        assertThat(Legibility.texts(figure(atStep(name, step), NARROW))).contains(headline, detail);
    }

    @Test
    void atARacesOwnEventTheHeadlineNamesThatRaceAndNotTheLostUpdate() {
        Run run = launch("lost-update");
        int event =
                run.trace().next(Trace.START, WarpEvent.Found.class::isInstance).orElseThrow();
        Problem race = ((WarpEvent.Found) run.trace().get(event).event()).problem();
        Viewpoint viewpoint = new Viewpoint(run, event, Target.none(), Palette.LIGHT).withByEvent(true);

        assertThat(Legibility.texts(figure(viewpoint, NARROW)))
                .anyMatch(text ->
                        text.startsWith("Race at " + race.cell().orElseThrow().name()))
                .noneMatch(text -> text.startsWith("Lost update"));
    }

    @ParameterizedTest
    @CsvSource({"strided-read, 2, reads cities.x", "bank-conflict, 4, writes far", "lost-update, 3, 4 lost"})
    void aLessonCanShowAnAccessBeforeItHasExplainedSectorsAndBanks(String name, int step, String kept) {
        Viewpoint plain = atStep(name, step).hiding(Set.of(Detail.COSTS));

        assertThat(Legibility.texts(figure(plain, NARROW)))
                .contains(kept)
                .noneMatch(text -> text.matches("(?i).*(sector|bank).*"));
    }

    @Test
    void lanesThatWaitStepBackAsTheTestPlays() {
        Viewpoint split = atStep("divergent-branch", 4);
        Colour running = Palette.LIGHT.series(0);
        List<Rect> before = lanes(figure(split.at(split.position() - 1), NARROW), running);
        List<Rect> moving = lanes(figure(split.at(split.position() - 0.6), NARROW), running);

        assertThat(before)
                .hasSize(8)
                .extracting(Rect::y)
                .containsOnly(before.get(0).y());
        assertThat(moving.get(0)).isEqualTo(before.get(0));
        assertThat(moving.get(1).y()).isLessThan(before.get(1).y());
        assertThat(lanes(figure(split, NARROW), running))
                .containsExactly(before.get(0), before.get(2), before.get(5), before.get(6));
    }

    @Test
    void eachArrowOfAConflictEndsAtTheSameBankAndPaddingSpreadsThem() {
        assertThat(arrowTips(figure(atStep("bank-conflict", 4), NARROW)))
                .hasSize(8)
                .containsOnly(
                        arrowTips(figure(atStep("bank-conflict", 4), NARROW)).get(0));
        assertThat(arrowTips(figure(atStep("padded-rows", 4), NARROW)))
                .hasSize(8)
                .doesNotHaveDuplicates()
                .isSorted();
    }

    private static List<Float> arrowTips(Figure figure) {
        return figure.shapes().stream()
                .flatMap(shape -> shape instanceof Shape.Lines lines && lines.fill() != null
                        ? Stream.of(lines.runs().get(0)[0])
                        : Stream.empty())
                .toList();
    }

    @Test
    void pointingExplainsLanesCellsAndCounts() {
        assertThat(tips(figure(atStep("divergent-branch", 5), NARROW)))
                .contains("Lane 1, work-item 1: the test on line 6 was false\ni = 1\nx = -74\nlabel = ?");
        assertThat(tips(figure(atStep("strided-read", 2), NARROW)))
                .contains("Lane 2, work-item 2, reads 139 from cities[2].x.")
                .anyMatch(tip -> tip.contains("Modelled") && tip.contains("32 of the 128 bytes"));
    }

    @Test
    void aScreenReaderIsToldWhoRunsAndWhyTheOthersWait() {
        assertThat(WarpFigure.describe(atStep("divergent-branch", 4)))
                .isEqualTo(
                        "The warp splits: 4 lanes go in, 4 wait. Active lanes: 0, 2, 5, 6. Lanes 1, 3, 4, 7: the test on line 6 was false.");
    }

    @Test
    void aHiddenFutureGivesNoCountAway() {
        Run run = launch("strided-read");
        Viewpoint asked = new Viewpoint(
                run,
                run.trace()
                                .next(Trace.START, WarpEvent.Access.class::isInstance)
                                .orElseThrow()
                        - 1,
                Target.none(),
                Palette.LIGHT,
                true,
                Marks.NONE);

        assertThat(Legibility.texts(new Poster(View.WARP, asked, Optional.empty()).figure(0)))
                .noneMatch(text -> text.matches(".*\\d sectors?.*"));
        assertThat(Legibility.texts(new Poster(View.WARP, atStep("strided-read", 1), Optional.empty()).figure(0)))
                .contains("4 sectors");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.38659632        | 0.39
            (-12.345678, 0.5) | (-12.35, 0.5)
            0.0036169887      | 0.004
            1.2345678E-9      | 1.2345678E-9
            1234567           | 1234567
            """)
    void fractionsAreRoundedButNeverToZero(String value, String brief) {
        assertThat(Fractions.rounded(value)).isEqualTo(brief);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "divergent-branch",
                "strided-read",
                "bank-conflict",
                "padded-rows",
                "lost-update",
                "atomic-update",
                "missing-barrier",
                "missing-guard",
                "reduction",
                "transpose",
                "wide",
                "faulty"
            })
    void noTextOverlapsOrLeavesTheFigureAtAnyMoment(String name) {
        Run run = launch(name);
        List<Rect> areas = List.of(NARROW, new Rect(4, 4, 1040, WarpFigure.LEAST_HEIGHT));
        int stride = 1 + run.trace().size() / 24;
        for (int event = Trace.START; event <= run.trace().last(); event += stride) {
            Viewpoint still =
                    new Viewpoint(run, event, event % 3 == 0 ? new Target.OfLane(2) : Target.none(), Palette.LIGHT);
            for (Rect area : areas) {
                Figure figure = figure(still, area);
                Legibility.check(figure, "%s at %s in %s".formatted(name, event, area));
                assertThat(tips(figure)).noneMatch(String::isBlank);
            }
            assertThat(figure(still.at(Math.max(Trace.START, event - 0.5)), NARROW)
                            .shapes())
                    .isNotEmpty();
            Legibility.check(new Poster(View.WARP, still, Optional.empty()).figure(0), name + " on paper at " + event);
        }
    }
}
