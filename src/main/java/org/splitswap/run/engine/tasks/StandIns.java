package org.splitswap.run.engine.tasks;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.splitswap.base.Times;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.HostTimer;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.exec.Lane;

/**
 * Work that only takes time, for tasks that state their time and nothing else.
 *
 * <p>On a stream it is {@code kernels/busy.cl}, which stirs the first words of the task's block for as many rounds as
 * were found to take that long. A worker cannot reach device memory, so there it
 * only keeps its lane and its block for that long. The model needs no work to let time pass.
 */
public final class StandIns {
    /** A stream's stand-in keeps a GPU busy, which may also drive a display. */
    public static final long LONGEST_NANOS = 5 * Times.SECOND;

    /** One work-group, so that a stand-in leaves most of the device to the other streams. */
    private static final int WORDS = 256;

    /** Calibration goes on until a launch takes this long, when its overhead no longer counts. */
    private static final long CALIBRATION_NANOS = 4 * Times.MILLISECOND;

    /** Longer work is launched in pieces, well short of a display watchdog's two seconds. */
    private static final long PIECE_NANOS = 100 * Times.MILLISECOND;

    private static final Kernel BUSY = Kernel.load("busy.cl", "busy", call -> {
        Kernel.View block = call.nextMemory();
        int words = call.nextInt();
        int rounds = call.nextInt();
        IntBuffer values = block.first((long) words * Integer.BYTES).asIntBuffer();
        for (int i = 0; i < words; i++) {
            for (int round = 0; round < rounds; round++) {
                values.put(i, (values.get(i) ^ (values.get(i) >>> 7)) * 1_664_525 + 1);
            }
        }
    });

    private final Device device;
    private final Map<Lane, Buffer> scratch = new HashMap<>();
    private double roundsPerNano;

    StandIns(Device device) {
        this.device = device;
    }

    public static Command launch(Buffer block, int rounds) {
        int words = (int) Math.min(WORDS, block.bytes() / Integer.BYTES);
        return new Command.Launch(
                BUSY, List.of(new Argument.Memory(block), new Argument.Int(words), new Argument.Int(rounds)), words);
    }

    /** Gives a stream some memory for tasks that have none, and a first launch. The first stream also calibrates. */
    void prepare(Lane lane) {
        if (device.info().isMeasured() && lane.onDevice()) {
            Buffer own = device.allocate((long) WORDS * Integer.BYTES);
            scratch.put(lane, own);
            time(lane, own, 1);
            for (int rounds = 256; roundsPerNano == 0; rounds *= 2) {
                long nanos = Math.min(time(lane, own, rounds), time(lane, own, rounds));
                if (nanos >= CALIBRATION_NANOS || rounds > Integer.MAX_VALUE / 2) {
                    roundsPerNano = (double) rounds / Math.max(1, nanos);
                }
            }
        }
    }

    Job job(long nanos, Lane lane, Supplier<Optional<Buffer>> block) {
        if (!device.info().isMeasured()) {
            return new Job(List.of(), nanos);
        }
        if (!lane.onDevice()) {
            return new Job(List.of(new Command.OnHost(() -> HostTimer.waitFor(nanos))), nanos);
        }
        // A block smaller than the work-group would be done sooner than it should be.
        Buffer memory = block.get()
                .filter(own -> own.bytes() >= (long) WORDS * Integer.BYTES)
                .orElse(requireNonNull(scratch.get(lane)));
        int pieces = (int) (nanos / PIECE_NANOS) + 1;
        return new Job(Collections.nCopies(pieces, launch(memory, (int) (roundsPerNano * nanos / pieces))), nanos);
    }

    private long time(Lane lane, Buffer memory, int rounds) {
        Device.Completion completion = device.runNow(lane.queue(), List.of(launch(memory, rounds)));
        return completion.endNanos() - completion.startNanos();
    }
}
