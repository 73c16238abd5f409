package org.splitswap.show.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;

class LoopFocusTest {
    private static final String SCENARIO = """
        pipeline:
          points: 100
          frames: 3
          stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}
          program: |
            void host(void) {
                queue q = new_queue(), other = new_queue();
                buffer in = new_input(), out = new_output();
                for (int f = 0; f < FRAMES; f++) {
                    int twice = 2 * f;
                    event sent = upload(q, f, in);
                    event labelled = compute(other, f, in, out, sent);
                    wait(labelled);
                }
            }
        """;

    private final Run run = Runs.modelled(SCENARIO);

    @Test
    void aCommandsEventsShowTheVariablesOfWhenItWasIssued() {
        LoopFocus finish = at(
                run,
                event -> event instanceof TaskEvent.Finish done
                        && done.subject().name().equals("upload 1"));

        assertThat(finish.lit()).containsExactly(6);
        assertThat(finish.call().orElseThrow().variables())
                .contains(new Call.Variable("f", "1"), new Call.Variable("twice", "2"));
        assertThat(finish.blocked()).hasValue(8);
        assertThat(finish.words()).isEqualTo("The host is blocked at line 8.");
    }

    @Test
    void theVariablesThatTheLastPictureDidNotShowAreChanged() {
        LoopFocus submit = at(
                run,
                event -> event instanceof TaskEvent.Submit work
                        && work.subject().name().equals("upload 1"));

        assertThat(submit.changed())
                .extracting(Call.Variable::name)
                .contains("f", "twice")
                .doesNotContain("q", "in");
        assertThat(submit.blocked()).isEmpty();
    }

    @Test
    void aWholeStepLightsEveryLineThatItIsAbout() {
        int resumes = run.trace()
                .next(Trace.START, HostEvent.Resumes.class::isInstance)
                .orElseThrow();
        LoopFocus step = LoopFocus.of(
                new Viewpoint(run, run.cursorAtStep(run.trace().stepAt(resumes)), Target.none(), Palette.LIGHT));

        assertThat(step.lit()).containsExactlyInAnyOrder(6, 7, 8);
        assertThat(step.call().orElseThrow().variables()).contains(new Call.Variable("f", "1"));
    }

    @Test
    void aHazardLightsBothOfItsLines() {
        LoopFocus race = at(
                Runs.modelled(SCENARIO.replace(", sent)", ")")),
                event -> event instanceof Hazard hazard && hazard.kind() == Hazard.Kind.RACE);

        assertThat(race.lit()).containsExactlyInAnyOrder(6, 7);
        assertThat(race.words()).startsWith("A hazard at lines 6 and 7.");
    }

    @Test
    void aRunWithoutItsLoopLightsNothing() {
        assertThat(at(run.withLoop(Optional.empty()), TaskEvent.Finish.class::isInstance))
                .isEqualTo(LoopFocus.NONE);
    }

    @Test
    void aLineIsReachedOnceForEachTimeThatItRuns() {
        LineIndex calls = new LineIndex(run.trace());
        for (int line : List.of(5, 6, 7, 8)) {
            List<Integer> forwards =
                    stops(Trace.START, cursor -> calls.next(cursor, run.trace().last(), Set.of(line)));
            List<Integer> backwards =
                    new ArrayList<>(stops(run.trace().last(), cursor -> calls.previous(cursor, Set.of(line))));
            Collections.reverse(backwards);

            assertThat(forwards)
                    .as("line %s", line)
                    .isEqualTo(backwards)
                    .extracting(event -> Call.of(run.trace().get(event)).orElseThrow().variables().stream()
                            .filter(variable -> variable.name().equals("f"))
                            .findFirst()
                            .orElseThrow()
                            .value())
                    .containsExactly("0", "1", "2");
        }
        assertThat(calls.previous(Trace.START, Set.of(5))).isEmpty();
    }

    private static List<Integer> stops(int from, IntFunction<OptionalInt> step) {
        return Stream.iterate(step.apply(from), OptionalInt::isPresent, stop -> step.apply(stop.getAsInt()))
                .map(OptionalInt::getAsInt)
                .toList();
    }

    private static LoopFocus at(Run run, Predicate<Event> wanted) {
        return LoopFocus.of(
                new Viewpoint(run, run.trace().next(Trace.START, wanted).orElseThrow(), Target.none(), Palette.LIGHT)
                        .withByEvent(true));
    }
}
