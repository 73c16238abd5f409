package org.splitswap.run.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.device.opencl.OpenCl;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;

/** Runs for tests. */
public final class Runs {
    public static final String TEXTBOOK_TIMES = "stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}";

    /** A machine with no OpenCL. */
    public static final Devices NO_OPENCL =
            new Devices(new Hardware.InThisProcess(List.of(), List.of("No OpenCL library could be loaded")));

    private static final Map<String, Run> EXAMPLES = new ConcurrentHashMap<>();

    private Runs() {}

    /** This machine's devices with no worker in between, so that a test sees what the driver is left with. */
    public static Devices inThisProcess() {
        OpenCl.Found found = OpenCl.search();
        return new Devices(new Hardware.InThisProcess(found.devices(), found.problems()));
    }

    public static Scenario scenario(String yaml) {
        return ScenarioReader.parse(yaml, Path.of("test.yaml"));
    }

    public static Run modelled(String yaml) {
        return on(TestDevices.MODEL, yaml);
    }

    public static Run on(TestDevices backend, String yaml) {
        return new Runner(backend == TestDevices.MODEL ? NO_OPENCL : inThisProcess())
                .run(scenario(yaml), DeviceChoice.parse(backend.option()), Progress.NONE);
    }

    /** Nothing in a run changes, so tests share it. */
    public static Run example(String name) {
        return EXAMPLES.computeIfAbsent(
                name, absent -> new Runner(NO_OPENCL).run(Examples.load(name), DeviceChoice.MODEL, Progress.NONE));
    }

    public static List<Entry> entries(Run run) {
        return IntStream.range(0, run.trace().size()).mapToObj(run.trace()::get).toList();
    }

    public static <E extends Event> List<E> events(Run run, Class<E> type) {
        return entries(run).stream()
                .map(Entry::event)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    public static int first(Run run, EventType type) {
        return run.trace().next(Trace.START, type::matches).orElseThrow();
    }

    /** The sentence of the first event of a type. */
    public static String sentence(Run run, EventType type) {
        return new Narrator(run).sentenceAt(first(run, type));
    }
}
