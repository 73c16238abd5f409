package org.splitswap.runtime.lang;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.splitswap.runtime.lang.vm.Observer;

/** Runs small kernels whose one parameter is {@code __global int *out}. */
final class Kernels {
    private Kernels() {}

    static ByteBuffer bytes(int count) {
        return ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
    }

    static KernelProgram compile(String text) {
        return KernelProgram.compile(new Source("test.cl", text), Map.of());
    }

    static String inKernel(String body) {
        return "__kernel void k(__global int *out) {\nint id = get_global_id(0);\n" + body + "\n}\n";
    }

    static int[] run(String text, int count, KernelLaunch.Range range) {
        return run(text, count, range, Observer.NONE);
    }

    static int[] run(String text, int count, KernelLaunch.Range range, Observer observer) {
        KernelLaunch launch = compile(text)
                .launch("k", List.of(new KernelLaunch.Argument.Buffer(bytes(count * Integer.BYTES))), range, observer);
        for (int group = 0; group < range.groups(); group++) {
            launch.runGroup(group, 20_000_000).ifPresent(stop -> {
                throw stop.fault();
            });
        }
        int[] values = new int[count];
        ByteBuffer.wrap(launch.contents(0))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(values);
        return values;
    }
}
