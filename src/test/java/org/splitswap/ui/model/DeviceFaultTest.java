package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.TestDevices;

@Tag("slow")
class DeviceFaultTest {
    private static final DeviceInfo CARD = new DeviceInfo("Faulty card", DeviceInfo.Kind.GPU, Sizes.G, Sizes.G, 1);
    private static final Scenario SCENARIO = Runs.scenario("{title: Mine, pipeline: {points: 50, frames: 300}}");

    private final AtomicInteger open = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({"build, 0", "allocate, 0", "pin, 1", "submit, 1500", "awaitCompletions, 1200", "timestamps, 1200"})
    void aFaultEndsInAMessageAndTheModelWithTheScenarioKept(String fault, int soundCalls) throws InterruptedException {
        Devices devices = new Devices(new Hardware.InThisProcess(
                List.of(new Backend(CARD, () -> faulty(fault, soundCalls))), List.of()));
        assertThat(new Runner(devices)
                        .run(SCENARIO, DeviceChoice.AUTO, Progress.NONE)
                        .notes())
                .singleElement()
                .asString()
                .contains("Faulty card", "so this run is modelled");

        BlockingQueue<Runnable> windowThread = new LinkedBlockingQueue<>();
        try (Workbench workbench =
                new Workbench(Examples.load("stallings"), devices, DeviceChoice.parse("gpu"), windowThread::add)) {
            workbench.open(SCENARIO);
            settle(workbench, windowThread);
            Notice notice = workbench.notices().current().get().orElseThrow();
            assertThat(notice.text()).startsWith("Faulty card");
            notice.offer().orElseThrow().action().run();
            settle(workbench, windowThread);
            assertThat(workbench.playback().run().orElseThrow())
                    .returns(SCENARIO, Run::scenario)
                    .returns("modelled", run -> run.device().badge());
        }
        assertThat(open).hasValue(0);
    }

    /** The model, posing as a card that fails after so many sound calls of one kind. */
    private Device faulty(String fault, int soundCalls) {
        Device model = TestDevices.MODEL.open();
        AtomicInteger calls = new AtomicInteger();
        open.incrementAndGet();
        return (Device) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Device.class}, (proxy, method, arguments) -> {
                    String name = method.getName();
                    open.addAndGet(name.equals("close") ? -1 : 0);
                    if (name.equals(fault) && calls.getAndIncrement() >= soundCalls) {
                        throw new DeviceException("Faulty card failed to " + name);
                    }
                    if (fault.equals("timestamps")
                            && name.equals("awaitCompletions")
                            && calls.getAndIncrement() >= soundCalls) {
                        return model.awaitCompletions().stream()
                                .map(done -> new Device.Completion(done.job(), done.startNanos(), Long.MAX_VALUE / 2))
                                .toList();
                    }
                    return name.equals("info") ? CARD : method.invoke(model, arguments);
                });
    }

    private static void settle(Workbench workbench, BlockingQueue<Runnable> windowThread) throws InterruptedException {
        while (workbench.activity().get().isPresent()) {
            windowThread.take().run();
        }
    }
}
