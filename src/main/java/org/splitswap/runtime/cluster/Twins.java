package org.splitswap.runtime.cluster;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Kernel;

/** The part that the labelling kernels and their twins share: their first five parameters. */
final class Twins {
    /** Labels one panned point. */
    @FunctionalInterface
    interface Rule {
        int label(float x, float y);
    }

    private Twins() {}

    static List<Argument> arguments(Labeller.Buffers buffers, int count, Pan pan, Argument... own) {
        List<Argument> arguments = new ArrayList<>(List.of(
                new Argument.Memory(buffers.points()),
                new Argument.Memory(buffers.labels()),
                new Argument.Int(count),
                new Argument.Real(pan.x()),
                new Argument.Real(pan.y())));
        arguments.addAll(List.of(own));
        return arguments;
    }

    /** A twin that applies to every point the rule that it makes from the kernel's own parameters. */
    static Consumer<Kernel.Call> labelling(Function<Kernel.Call, Rule> ruleOf) {
        return labelling(1, ruleOf);
    }

    static Consumer<Kernel.Call> labelling(int pointsPerItem, Function<Kernel.Call, Rule> ruleOf) {
        return call -> {
            Kernel.View pointMemory = call.nextMemory();
            Kernel.View labelMemory = call.nextMemory();
            int count = call.nextInt();
            float panX = call.nextFloat();
            float panY = call.nextFloat();
            Rule rule = ruleOf.apply(call);
            FloatBuffer points =
                    pointMemory.first((long) count * Labeller.POINT_BYTES).asFloatBuffer();
            IntBuffer labels =
                    labelMemory.first((long) count * Labeller.LABEL_BYTES).asIntBuffer();
            call.items(count)
                    .flatMap(item -> IntStream.range(item * pointsPerItem, Math.min(count, (item + 1) * pointsPerItem)))
                    .forEach(i -> labels.put(i, rule.label(points.get(2 * i) + panX, points.get(2 * i + 1) + panY)));
        };
    }
}
