package org.splitswap.show.narrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.Facts;
import org.splitswap.course.question.Prediction;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.SmallLoops;
import org.splitswap.run.profile.Profile;
import org.splitswap.run.result.HazardGroup;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.show.narrate.loop.HazardSentences;

/** Loops that no example has. */
class LoopNarrationTest {
    private static final String DRAW = "wait(render(f, st, readback(k, f, out, st)));";
    private static final String DISPLAY = "display: {refresh: 60Hz, mode: %s}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        compute(k, f, in, out); | 0 | frame 0's kernel (line 6) reads bytes of A-in that no earlier command writes | issue an upload into those bytes first | write A-in first
        compute(k, f, in, out); wait(upload(q, f, in)); | 1 | frame 0's kernel (line 6) reads A-in and frame 0's upload (line 7) writes it | issue frame 0's upload first | issue upload 0 first
        upload(k, f, in); if (f == 0) compute(k, f, in, out); | 0 | frame 1's render (line 8) shows the labels in A-staging, which frame 0's kernel (line 7) computed | compute frame 1's labels | wait for frame 1's own labels
        buffer b = new_input(); wait(upload(k, f, b)); compute(k, f, b, out); release(b); | 0 | line 9 releases B-in, although frame 0's kernel (line 8) reads it | wait for frame 0's kernel before line 9 | wait for compute 0
        buffer b = new_input(); wait(upload(k, f, b)); release(b); compute(k, f, b, out); | 0 | frame 0's kernel (line 9) reads B-in, which line 8 has already released | only once frame 0's kernel has ended | release after compute 0
        """)
    void aHazardNamesBothSidesAndItsCure(String body, int number, String what, String cure, String shortCure) {
        Run run = SmallLoops.run(body + " " + DRAW, "frames: 2");
        HazardGroup group = HazardGroup.of(run).get(number);
        assertThat(new Narrator(run).sentenceAt(group.firstEvent())).contains(what, "look", "right", cure);
        assertThat(HazardSentences.shortCure(group.first())).isEqualTo(shortCure);
    }

    @Test
    void aSummaryTellsOneMistakeOnce() {
        Run run = SmallLoops.run("upload(q, f, in); compute(k, f, in, out); " + DRAW, "frames: 30");
        assertThat(Summary.lines(run))
                .filteredOn(line -> line.startsWith("Hazard"))
                .singleElement()
                .asString()
                .startsWith("Hazard (race): A-in, lines 6 and 7, 30 times from frame 0 on.");
        assertThat(Summary.timeline(run)).startsWith("30 hazards · ");
    }

    @Test
    void aDeadlockSaysWhatCanNeverComeAndWhatToChange() {
        Run noClock = SmallLoops.run("next_tick();", "frames: 2");
        assertThat(Runs.sentence(noClock, EventType.DEADLOCK))
                .contains("line 6", "has no interval", "Give the pipeline an interval");
        assertThat(Summary.lines(noClock)).noneMatch(line -> line.contains("did not all fit"));

        Run oneStaging = SmallLoops.run(
                "upload(q, f, in); compute(q, f, in, out); e = present(f, st, render(f, st, readback(q, f, out, st, e)));",
                "frames: 3, " + DISPLAY.formatted("fifo"));
        assertThat(Runs.sentence(oneStaging, EventType.DEADLOCK))
                .contains(
                        "frame 1's readback, which in turn waits for the screen to let go of frame 0",
                        "a second staging");
    }

    @Test
    void aHiddenFutureTellsNeitherAStallsLengthNorWhichFrameIsNext() {
        Run run = SmallLoops.run(
                "next_tick(); if (!done(e)) { skip(f, e); continue; } upload(q, f, in); compute(q, f, in, out); e = render(f, st, readback(q, f, out, st));",
                "frames: 6, interval: 10ms");
        int stall = Runs.first(run, EventType.STALL);
        assertThat(new Narrator(run).sentenceAt(stall)).contains("for 17 ms", "frame 2");
        assertThat(new Narrator(run, true).sentenceAt(stall)).doesNotContainPattern("\\d");
    }

    @Test
    @Tag("slow")
    void anyLoopHasWordsForEveryEventStepAndFigure() {
        List<String> statements = List.of(
                "e = upload(%q, f, %p(in));",
                "e = compute(%q, f, %p(in), %p(out), e);",
                "compute(%q, f, in, out);",
                "e = readback(%q, f, %p(out), %p(st), e);",
                "e = render(f, st, e);",
                "render(f, st);",
                "wait(e);",
                "finish(%q);",
                "while (!done(e)) {}",
                "next_tick();",
                "if (f % 2) continue;",
                "e = present(f, st, e);",
                "present(f, st);",
                "if (!request_map(f, st)) continue;");
        Random random = new Random(14);
        Set<EventType> told = EnumSet.noneOf(EventType.class);
        for (int round = 0; round < 120; round++) {
            String body = random.ints(2 + random.nextInt(6), 0, statements.size())
                    .mapToObj(statements::get)
                    .map(statement -> statement
                            .replace("%q", random.nextBoolean() ? "q" : "k")
                            .replaceAll("%p\\((\\w+)\\)", random.nextBoolean() ? "$1" : "part($1, f % 2, 2)"))
                    .collect(Collectors.joining(" "));
            Run run = SmallLoops.run(
                    body,
                    "frames: 6, interval: 7ms, copy-engines: %s, %s"
                            .formatted(
                                    1 + random.nextInt(2),
                                    DISPLAY.formatted(List.of("fifo", "mailbox", "immediate")
                                            .get(round % 3))));
            Narrator narrator = new Narrator(run);
            for (Trace.Replayed<RunState> replayed : run.trace().replay()) {
                told.add(EventType.of(replayed.entry().event()));
                assertThat(narrator.sentence(replayed)).as(body).endsWith(".").doesNotContain("null", "  ", "%s");
                assertThat(EventLabels.of(replayed.entry().event())).isNotBlank();
            }
            for (int step = 1; step <= run.steps(); step++) {
                assertThat(narrator.heading(step)).isNotBlank();
                assertThat(narrator.stepSummary(step))
                        .as(body)
                        .hasSizeBetween(20, 330)
                        .isEqualTo(new Narrator(run, true).stepSummary(step));
            }
            assertThat(Summary.lines(run)).doesNotContain("");
            assertThat(Comparisons.statistics(run, Profile.of(run), Optional.empty()))
                    .containsKey("bottleneck");
            Stream.concat(
                            Prediction.after(run, Trace.START).limit(2),
                            Stream.of(Prediction.parse("trouble")
                                    .ask(new Facts.RunPosition(run, Trace.START), Runs::example)))
                    .filter(question -> !question.choices().isEmpty())
                    .forEach(question -> assertThat(
                                    question.judge(question.rightAnswer()).reason())
                            .as(body)
                            .isNotBlank());
        }
        assertThat(told)
                .contains(
                        EventType.HAZARD,
                        EventType.DEADLOCK,
                        EventType.DROP,
                        EventType.REPEAT,
                        EventType.ALREADY_MAPPED);
    }
}
