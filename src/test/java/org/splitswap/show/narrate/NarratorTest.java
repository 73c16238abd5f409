package org.splitswap.show.narrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.Progress;
import org.splitswap.base.Resources;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.EventAnchor;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.caching.RecordedRuns;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.simt.trace.WarpEvent;

class NarratorTest {

    /** A line of {@code sentences.txt}. */
    record Expected(String scenario, Run run, String anchor, String sentence) {
        int cursor() {
            return EventAnchor.parse(anchor).cursorIn(run);
        }

        @Override
        public String toString() {
            return anchor + " in " + scenario;
        }
    }

    private static final Map<String, Run> EXAMPLES = new HashMap<>();
    private static final List<Expected> EXPECTED = read();

    static List<Expected> expected() {
        return EXPECTED;
    }

    @ParameterizedTest
    @MethodSource("expected")
    void aSentenceSaysWhatHappenedAndWhy(Expected expected) {
        assertThat(new Narrator(expected.run()).sentenceAt(expected.cursor())).isEqualTo(expected.sentence());
    }

    /** So a new kind of event, reason or cause cannot go unchecked. A cancelled run is never recorded. */
    @Test
    void everyTypeReasonAndCauseHasAnExpectedSentence() {
        List<Object> kinds = EXPECTED.stream()
                .filter(expected -> expected.cursor() != Trace.START)
                .flatMap(expected ->
                        kindsOf(expected.run().trace().get(expected.cursor()).event()))
                .toList();
        assertThat(kinds)
                .containsAll(EnumSet.complementOf(EnumSet.of(EventType.CANCEL)))
                .contains((Object[]) NoFit.Reason.values())
                .contains((Object[]) BuddyEvent.SplitReason.values())
                .contains((Object[]) BuddyEvent.Verdict.values())
                .contains((Object[]) PoolEvent.Trigger.values())
                .contains((Object[]) Wait.Cause.values())
                .contains((Object[]) GraphEvent.Shortage.class.getPermittedSubclasses());
        assertThat(EXPECTED.stream()
                        .flatMap(expected -> expected.run().tasks().stream())
                        .map(tasks -> tasks.settings().policy()))
                .contains(Policy.values());
    }

    @Test
    void whatOnlyARealDeviceOrAnInterruptCausesHasItsSentence() {
        Run tasks = example("failures");
        TaskRef load = tasks.tasks().orElseThrow().graph().ref(0);
        assertThat(said(tasks, new GraphEvent.Cancel(load)))
                .isEqualTo("load is cancelled, because the run was stopped before it could start.");
        assertThat(said(tasks, new GraphEvent.Fail(load, 1, false)))
                .contains("because its labels differ from those of the same kernel in Java");
        assertThat(said(tasks, new TaskEvent.Stall(load, "worker 1", Wait.HOST, 40_000)))
                .isEqualTo(
                        "Stall: worker 1 stands idle for 40 µs, because its next task, load, has yet to be submitted by the host.");
        assertThat(said(
                        example("two-sets"),
                        new TaskEvent.Stall(new FrameStage(Stage.RENDER, 3, 1), "render", Wait.HOST, 40_000)))
                .isEqualTo("Stall: the render lane stands idle for 40 µs, because the host has yet to submit frame 3.");
    }

    @ParameterizedTest
    @MethodSource("org.splitswap.run.scenario.yaml.Examples#names")
    @Tag("slow")
    void everySentenceOfEveryExampleHasTheRunsOwnNamesAndNumbers(String name) {
        Run run = example(name);
        Narrator narrator = new Narrator(run);
        for (int cursor = 0; cursor < run.trace().size(); cursor++) {
            assertThat(narrator.sentenceAt(cursor))
                    .contains(facts(run.trace().get(cursor).event(), run.layout()))
                    .endsWith(".")
                    .doesNotContain("null", "Optional[", "%s");
            assertThat(EventLabels.of(run.trace().get(cursor).event())).doesNotEndWith(" ");
        }
        for (int step = 0; step <= run.steps(); step++) {
            assertThat(narrator.heading(step)).isNotBlank();
            assertThat(narrator.stepSummary(step))
                    .hasSizeBetween(20, run.advice().containsKey(step) ? 400 : 300)
                    .isEqualTo(new Narrator(run, true).stepSummary(step));
        }
    }

    /** The other allocators' tests check their own words. */
    private static List<String> facts(Event event, PoolLayout layout) {
        boolean plainBuddy = layout.allocator() == AllocatorKind.BUDDY
                && layout.conventions().equals(Conventions.USUAL);
        if (event instanceof PoolEvent change && !plainBuddy) {
            return List.of(change instanceof PoolEvent.OnBlock own ? own.block().name() : ".");
        }
        return facts(event);
    }

    /** What the sentence of an event must mention. */
    private static List<String> facts(Event event) {
        List<String> facts = new ArrayList<>();
        if (event instanceof PoolEvent change) {
            change.owner().ifPresent(facts::add);
            change.place()
                    .filter(place -> !(change instanceof PoolEvent.Resize))
                    .ifPresent(place -> facts.add(
                            Sizes.format(change instanceof BuddyEvent.Split ? place.size() / 2 : place.size())));
        }
        if (event instanceof PoolEvent.RoundUp request) {
            facts.addAll(List.of(Sizes.format(request.requested()), Sizes.format(request.blockSize())));
        } else if (event instanceof PoolEvent.Allocate
                || event instanceof PoolEvent.Free
                || event instanceof BuddyEvent.Merge) {
            facts.add("block at "
                    + Sizes.exact(((PoolEvent.OnExtent) event).extent().offset()));
        } else if (event instanceof BuddyEvent.BuddyTest test && test.verdict() != BuddyEvent.Verdict.ROOT) {
            facts.add("= " + Sizes.exact(test.extent().offset() ^ test.extent().size()) + ".");
            facts.add(test.verdict() == BuddyEvent.Verdict.FREE ? "can merge" : "cannot merge");
        } else if (event instanceof PoolEvent.Defrag plan) {
            facts.add(Sizes.format(plan.largestAfter()));
        } else if (event instanceof TaskEvent.Stall stall) {
            facts.add(stall.lane());
            facts.add("idle for " + Times.format(stall.nanos()));
        } else if (event instanceof TaskEvent work) {
            facts.add(
                    work.subject() instanceof FrameStage stage
                            ? "rame " + stage.frame()
                            : work.subject() instanceof BlockCopy block
                                    ? block.copy().name()
                                    : work.subject().name());
        } else if (event instanceof FrameEvent change) {
            facts.add("rame " + change.frame());
        } else if (event instanceof GraphEvent change) {
            facts.add(change.task().name());
        } else if (event instanceof DisplayEvent change) {
            facts.add("rame " + change.frame());
        } else if (event instanceof Hazard hazard) {
            facts.add(hazard.buffer());
            hazard.lines().forEach(line -> facts.add("line " + line));
        } else if (event instanceof HostEvent) {
            facts.add(event instanceof HostEvent.Deadlocks ? "Deadlock" : "The host");
        } else if (event instanceof WarpEvent change) {
            facts.add(factOf(change));
        }
        if (event instanceof TaskEvent.Finish finish) {
            facts.add("after " + Times.format(finish.nanos()));
        }
        return facts;
    }

    private static String factOf(WarpEvent event) {
        if (event instanceof WarpEvent.Statement statement) {
            return "line " + statement.line();
        }
        if (event instanceof WarpEvent.Access access) {
            return access.touches().get(0).before().isEmpty()
                    ? "outside"
                    : access.kind() == Observer.Access.ATOMIC
                            ? "atomically"
                            : access.touches().get(0).value();
        }
        if (event instanceof WarpEvent.Assign assign) {
            return assign.variables().get(0).name();
        }
        if (event instanceof WarpEvent.Branch branch) {
            return branch.diverges() ? "Divergence" : "is " + (branch.taken() != 0);
        }
        if (event instanceof WarpEvent.Found found) {
            return "work-item " + found.problem().item();
        }
        if (event instanceof WarpEvent.LostUpdate loss) {
            return "Lane " + loss.lost().lane() + " wrote " + loss.lost().wrote();
        }
        return event instanceof WarpEvent.Finish ? "finished" : "barrier";
    }

    private static Stream<Object> kindsOf(Event event) {
        Object detail = event;
        if (event instanceof PoolEvent.OutOfMemory failure) {
            detail = failure.noFit().reason();
        } else if (event instanceof BuddyEvent.Split split) {
            detail = split.reason();
        } else if (event instanceof BuddyEvent.BuddyTest test) {
            detail = test.verdict();
        } else if (event instanceof PoolEvent.Defrag plan) {
            detail = plan.trigger();
        } else if (event instanceof TaskEvent.Start start) {
            detail = start.waited().cause();
        } else if (event instanceof GraphEvent.WaitForMemory wait) {
            detail = wait.shortage().getClass();
        }
        return Stream.of(EventType.of(event), detail);
    }

    private static Run example(String name) {
        return EXAMPLES.computeIfAbsent(name, Runs::example);
    }

    private static String said(Run run, Event event) {
        return new Narrator(run).sentence(new Trace.Replayed<>(new Entry(0, 1, event), run.end()));
    }

    private static Run runOf(String heading) {
        if (heading.startsWith("{")) {
            return Runs.modelled(heading);
        }
        if (heading.equals("a recording")) {
            return RecordedRuns.outOfMemory(20);
        }
        String[] parts = heading.split(" under ", 2);
        return parts.length == 1
                ? example(heading)
                : new Runner(Runs.NO_OPENCL)
                        .run(
                                example(parts[0]).scenario().withAllocator(AllocatorKind.parse(parts[1])),
                                DeviceChoice.MODEL,
                                Progress.NONE);
    }

    private static List<Expected> read() {
        List<Expected> expected = new ArrayList<>();
        Stream.of(Resources.text("/sentences.txt").split("(?m)^== ")).skip(1).forEach(section -> {
            String scenario = section.lines().findFirst().orElseThrow();
            Run run = runOf(scenario);
            section.lines()
                    .skip(1)
                    .filter(line -> !line.isBlank())
                    .map(line -> line.split(" \\| ", 2))
                    .forEach(cells -> expected.add(new Expected(scenario, run, cells[0], cells[1])));
        });
        return expected;
    }
}
