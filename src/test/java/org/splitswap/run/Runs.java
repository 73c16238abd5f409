package org.splitswap.run;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.device.TestDevices;
import org.splitswap.device.opencl.OpenCl;
import org.splitswap.narrate.EventType;
import org.splitswap.narrate.Narrator;
import org.splitswap.scenario.Examples;
import org.splitswap.scenario.Scenario;
import org.splitswap.scenario.ScenarioReader;
import org.splitswap.trace.Entry;
import org.splitswap.trace.Event;
import org.splitswap.trace.Trace;

/** Runs for tests. */
public final class Runs {
    public static final String TEXTBOOK_TIMES = "stage-times: {upload: 3ms, compute: 5ms, readback: 2ms, render: 4ms}";

    /** A machine with no OpenCL. */
    public static final Devices NO_OPENCL =
            new Devices(() -> new OpenCl.Found(List.of(), List.of("No OpenCL library could be loaded.")));

    private Runs() {}

    public static Scenario scenario(String yaml) {
        return ScenarioReader.parse(yaml, Path.of("test.yaml"));
    }

    public static Run modelled(String yaml) {
        return on(TestDevices.MODEL, yaml);
    }

    public static Run on(TestDevices backend, String yaml) {
        return new Runner(Devices.installed()).run(scenario(yaml), DeviceChoice.parse(backend.option()), Progress.NONE);
    }

    public static Run example(String name) {
        return new Runner(NO_OPENCL).run(Examples.load(name), DeviceChoice.MODEL, Progress.NONE);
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
