package org.splitswap.runtime.cluster;

import java.nio.IntBuffer;
import java.util.List;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Kernel;

/** {@code kernels/count.cl} and its twin: the number of points with each label. */
final class Counting {
    static final Kernel KERNEL = Kernel.load("count.cl", "count_labels", Counting::twin);

    /** Enough that a work-group's final additions are a small part of its work. */
    private static final int LABELS_PER_ITEM = 32;

    private Counting() {}

    /** None where there is no buffer for the counts, because nobody would read them. */
    static List<Command> commands(Labeller.Buffers buffers, int count, int bins) {
        Buffer counts = buffers.counts();
        if (counts == null) {
            return List.of();
        }
        List<Argument> arguments = List.of(
                new Argument.Memory(buffers.labels()),
                new Argument.Memory(counts),
                new Argument.Int(count),
                new Argument.Int(bins),
                new Argument.Int(LABELS_PER_ITEM));
        return List.of(
                new Command.Clear(counts),
                new Command.Launch(KERNEL, arguments, (count + LABELS_PER_ITEM - 1) / LABELS_PER_ITEM));
    }

    private static void twin(Kernel.Call call) {
        Kernel.View labelMemory = call.nextMemory();
        IntBuffer counts = call.nextMemory().all().asIntBuffer();
        int count = call.nextInt();
        int bins = call.nextInt();
        IntBuffer labels =
                labelMemory.first((long) count * Labeller.LABEL_BYTES).asIntBuffer();
        for (int i = 0; i < count; i++) {
            int bin = labels.get(i) + 1;
            if (bin >= 0 && bin < bins) {
                counts.put(bin, counts.get(bin) + 1);
            }
        }
    }
}
