package org.splitswap.runtime.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Times;

/** What both back ends promise. */
@ParameterizedClass
@EnumSource(TestDevices.class)
class DeviceContractTest {
    private static final int COUNT = 1000;
    private static final int BYTES = COUNT * Integer.BYTES;
    private static final Kernel ADD = new Kernel(
            "add",
            """
            __kernel void add(__global int *values, int count, int amount) {
                if (get_global_id(0) < count) values[get_global_id(0)] += amount;
            }""",
            call -> {
                IntBuffer values = call.nextMemory().all().asIntBuffer();
                int count = call.nextInt();
                int amount = call.nextInt();
                IntStream.range(0, count).forEach(i -> values.put(i, values.get(i) + amount));
            },
            false);

    private final Device device;
    private final Device.Queue queue;

    DeviceContractTest(TestDevices backend) {
        device = backend.open();
        queue = device.newQueue();
    }

    @AfterEach
    void close() {
        device.close();
    }

    @Test
    void waitListsOrderJobsAcrossQueues() {
        Buffer buffer = device.allocate(BYTES);
        Staging result = device.pin(BYTES);
        long before = device.nowNanos();
        Device.Submission upload = device.submit(queue, job(new Command.Upload(counting(), buffer)), List.of());
        Device.Submission compute = device.submit(device.newQueue(), job(add(buffer, 5)), List.of(upload));
        Device.Submission readback =
                device.submit(device.newQueue(), job(new Command.Download(buffer, result)), List.of(compute));
        Map<Device.Submission, Device.Completion> ended = await(3);

        assertThat(ints(result)).containsExactly(IntStream.range(5, COUNT + 5).toArray());
        // Aligning two clocks is only as exact as an enqueue is short, so the ends get a margin.
        assertThat(List.of(
                        before - Times.SECOND,
                        ended.get(upload).startNanos(),
                        ended.get(upload).endNanos(),
                        device.nowNanos() + Times.SECOND))
                .isSorted();
        assertThat(ended.get(readback).endNanos())
                .isGreaterThan(ended.get(readback).startNanos());
    }

    @Test
    void aQueueRunsAndCompletesItsJobsInOrder() {
        Buffer buffer = device.allocate(BYTES);
        Staging result = device.pin(BYTES);
        List<Device.Submission> submitted = Stream.of(
                        new Command.Clear(buffer), add(buffer, 7), new Command.Download(buffer, result))
                .map(command -> device.submit(queue, job(command), List.of()))
                .toList();

        assertThat(await(3).keySet()).containsExactlyElementsOf(submitted);
        assertThat(ints(result)).containsOnly(7);
    }

    @Test
    void slicesAreWindowsOnTheirBufferAndLeaveTheirSiblingsAlone() {
        Buffer root = device.allocate(8192);
        Buffer lower = root.slice(0, BYTES);
        Buffer upper = root.slice(4096, BYTES);
        Staging all = device.pin(8192);
        device.runNow(
                queue,
                List.of(
                        new Command.Upload(counting(), lower),
                        new Command.Upload(counting(), upper),
                        add(upper, 10),
                        new Command.Download(root, all)));

        assertThat(ints(all)[COUNT - 1]).isEqualTo(COUNT - 1);
        assertThat(ints(all)[1024]).isEqualTo(10);
        assertThatThrownBy(() -> upper.slice(0, 4)).isInstanceOf(DeviceException.class);
        assertThatThrownBy(() -> root.slice(4096, 8192)).isInstanceOf(DeviceException.class);
    }

    @Test
    void aJobMayWaitForOneThatHasAlreadyEnded() {
        Buffer buffer = device.allocate(BYTES);
        Device.Submission first = device.submit(queue, job(new Command.Clear(buffer)), List.of());
        await(1);
        Device.Submission second = device.submit(queue, job(add(buffer, 1)), List.of(first));
        assertThat(await(1)).containsOnlyKeys(second);
    }

    @Test
    void aWorkerRunsHostCodeAndItsFailureReachesTheCoordinator() {
        Device.Queue worker = device.newWorker();
        AtomicInteger runs = new AtomicInteger();
        device.runNow(worker, List.of(new Command.OnHost(runs::incrementAndGet)));
        assertThat(runs).hasValue(1);

        assertThatThrownBy(() -> device.runNow(worker, List.of(new Command.OnHost(() -> Integer.parseInt("x")))))
                .isInstanceOf(NumberFormatException.class);
    }

    @Test
    void anInterruptCancelsTheWait() {
        device.submit(queue, job(new Command.Clear(device.allocate(BYTES))), List.of());
        Thread.currentThread().interrupt();
        assertThatThrownBy(device::awaitCompletions).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private Map<Device.Submission, Device.Completion> await(int jobs) {
        Map<Device.Submission, Device.Completion> ended = new LinkedHashMap<>();
        while (ended.size() < jobs) {
            device.awaitCompletions().forEach(completion -> ended.put(completion.job(), completion));
        }
        return ended;
    }

    private Staging counting() {
        Staging staging = device.pin(BYTES);
        staging.memory().asIntBuffer().put(IntStream.range(0, COUNT).toArray());
        return staging;
    }

    private static int[] ints(Staging staging) {
        int[] values = new int[staging.memory().capacity() / Integer.BYTES];
        staging.memory().asIntBuffer().get(values);
        return values;
    }

    private static Command add(Buffer buffer, int amount) {
        return new Command.Launch(
                ADD, List.of(new Argument.Memory(buffer), new Argument.Int(COUNT), new Argument.Int(amount)), COUNT);
    }

    private static Job job(Command command) {
        return new Job(List.of(command), 1000);
    }
}
