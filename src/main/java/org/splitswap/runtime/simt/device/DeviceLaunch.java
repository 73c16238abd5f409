package org.splitswap.runtime.simt.device;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.LaunchParameter;

/** A launch with its buffers on an OpenCL device. Every run starts from the launch's own bytes, as the interpreter's did. */
public final class DeviceLaunch implements AutoCloseable {
    private record Bound(LaunchArgument.Buffer argument, Buffer buffer, Staging start) {}

    private final Device device;
    private final Device.Queue queue;
    private final List<Bound> buffers = new ArrayList<>();
    private final List<Bound> writable = new ArrayList<>();
    private final Command command;

    public DeviceLaunch(Launch launch, Device device) {
        this.device = device;
        queue = device.newQueue();
        String macros = launch.macros().entrySet().stream()
                .map(macro -> "#define " + macro.getKey() + " " + macro.getValue() + "\n")
                .collect(Collectors.joining());
        Kernel kernel = new Kernel(
                launch.kernel(),
                macros + "#line 1\n" + launch.source().text(),
                call -> {
                    throw new IllegalStateException("on the model, a launch is the interpreter's");
                },
                true);
        device.build(kernel);
        List<LaunchParameter> parameters = LaunchParameter.of(
                KernelProgram.compile(launch.source(), launch.macros()).kernel(launch.kernel()));
        List<Argument> arguments = new ArrayList<>();
        for (LaunchArgument argument : launch.arguments()) {
            arguments.add(bind(argument, parameters.get(arguments.size())));
        }
        KernelLaunch.Range range = launch.range();
        command = new Command.NdRange(
                kernel,
                arguments,
                List.of(range.globalX(), range.globalY()).subList(0, range.dimensions()),
                List.of(range.localX(), range.localY()).subList(0, range.dimensions()));
    }

    /** Returns how long the kernel alone took. */
    public long run() {
        writable.forEach(this::upload);
        return device.runNow(queue, List.of(command)).nanos();
    }

    /** What the last run left in the buffers that the kernel may write, by name. */
    public Map<String, Cells> results() {
        Map<String, Cells> results = new LinkedHashMap<>();
        for (Bound bound : writable) {
            Cells before = bound.argument().cells();
            Staging back = device.pin(bound.start().memory().capacity());
            device.runNow(queue, List.of(new Command.Download(bound.buffer(), back)));
            results.put(
                    bound.argument().name(),
                    Cells.copyOf(
                            before.type(), back.memory().slice(0, before.bytes().capacity())));
            back.release();
        }
        return results;
    }

    @Override
    public void close() {
        buffers.forEach(bound -> {
            bound.buffer().release();
            bound.start().release();
        });
    }

    private Argument bind(LaunchArgument argument, LaunchParameter parameter) {
        if (argument instanceof LaunchArgument.Value value) {
            return new Argument.Bytes(ByteBuffer.wrap(value.cell().toArray()));
        }
        // OpenCL has no buffer of no bytes.
        if (argument instanceof LaunchArgument.Local local) {
            return new Argument.Local(
                    Math.max(1, (long) local.count() * local.type().bytes()));
        }
        LaunchArgument.Buffer global = (LaunchArgument.Buffer) argument;
        ByteBuffer bytes = global.cells().bytes();
        int size = Math.max(1, bytes.capacity());
        Bound bound = new Bound(global, device.allocate(size), device.pin(size));
        bound.start().memory().put(0, bytes, 0, bytes.capacity());
        upload(bound);
        buffers.add(bound);
        if (!parameter.readOnly() && parameter.space() == Space.GLOBAL) {
            writable.add(bound);
        }
        return new Argument.Memory(bound.buffer());
    }

    private void upload(Bound bound) {
        device.runNow(queue, List.of(new Command.Upload(bound.start(), bound.buffer())));
    }
}
