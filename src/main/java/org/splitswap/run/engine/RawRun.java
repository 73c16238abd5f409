package org.splitswap.run.engine;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.store.TraceBytes;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.LoopListing;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.KernelTimes;

/**
 * What a device made of a scenario. Everything else in a {@link Run} is worked out from this.
 *
 * @param frames by number; empty without a pipeline
 * @param notes what the device has to say about its times
 * @param loop present for a pipeline
 * @param kernelTimes present for a pipeline with a kernel of the user's own
 */
public record RawRun(
        DeviceInfo device,
        Trace<RunState> trace,
        SortedMap<Integer, FrameResult> frames,
        List<KernelListing> kernels,
        List<String> notes,
        Optional<LoopListing> loop,
        Optional<KernelTimes> kernelTimes) {
    void write(DataOutputStream out) throws IOException {
        Wire.writeDevice(device, out);
        TraceBytes.write(trace, out);
        Wire.writeList(frames.values(), RawRun::writeFrame, out);
        Wire.writeList(kernels, RawRun::writeKernel, out);
        Wire.writeList(notes, Wire::writeText, out);
        Wire.writeList(loop.stream().toList(), RawRun::writeLoop, out);
        Wire.writeList(kernelTimes.stream().toList(), RawRun::writeTimes, out);
    }

    static RawRun read(DataInputStream in, int tasks) throws IOException {
        DeviceInfo device = Wire.readDevice(in);
        Trace<RunState> trace = TraceBytes.read(in, tasks);
        SortedMap<Integer, FrameResult> frames = new TreeMap<>();
        Wire.readList(RawRun::readFrame, in).forEach(frame -> frames.put(frame.frame(), frame));
        return new RawRun(
                device,
                trace,
                frames,
                Wire.readList(RawRun::readKernel, in),
                Wire.readList(Wire::readText, in),
                Wire.readList(RawRun::readLoop, in).stream().findFirst(),
                Wire.readList(times -> new KernelTimes(times.readLong(), times.readLong(), times.readLong()), in)
                        .stream()
                        .findFirst());
    }

    private static void writeTimes(KernelTimes times, DataOutputStream out) throws IOException {
        out.writeLong(times.ownNanos());
        out.writeLong(times.polygonsNanos());
        out.writeLong(times.gridNanos());
    }

    private static void writeLoop(LoopListing loop, DataOutputStream out) throws IOException {
        Wire.writeText(loop.text(), out);
        Wire.writeList(loop.queues(), Wire::writeText, out);
    }

    private static LoopListing readLoop(DataInputStream in) throws IOException {
        return new LoopListing(Wire.readText(in), Wire.readList(Wire::readText, in));
    }

    private static void writeFrame(FrameResult frame, DataOutputStream out) throws IOException {
        out.writeInt(frame.frame());
        out.writeFloat(frame.pan().x());
        out.writeFloat(frame.pan().y());
        Wire.writeList(frame.largest(), RawRun::writeCount, out);
        Wire.writeList(frame.observed().stream().toList(), Wire::writeInts, out);
    }

    private static FrameResult readFrame(DataInputStream in) throws IOException {
        return new FrameResult(
                in.readInt(),
                new Pan(in.readFloat(), in.readFloat()),
                Wire.readList(count -> new FrameResult.Count(count.readInt(), count.readLong()), in),
                Wire.readList(Wire::readInts, in).stream().findFirst());
    }

    private static void writeCount(FrameResult.Count count, DataOutputStream out) throws IOException {
        out.writeInt(count.label());
        out.writeLong(count.points());
    }

    private static void writeKernel(KernelListing kernel, DataOutputStream out) throws IOException {
        Wire.writeText(kernel.function(), out);
        Wire.writeText(kernel.source(), out);
        Wire.writeList(kernel.facts(), Wire::writeText, out);
    }

    private static KernelListing readKernel(DataInputStream in) throws IOException {
        return new KernelListing(Wire.readText(in), Wire.readText(in), Wire.readList(Wire::readText, in));
    }
}
