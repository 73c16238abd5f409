package org.splitswap.runtime.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.tree.Var;

/**
 * A kernel as it was launched for the first frame.
 *
 * @param facts its arguments, work sizes and build log, a line each
 */
public record KernelListing(String function, String source, List<String> facts) {
    /** The launches of one kernel: more than one if it went in pieces. */
    public static KernelListing of(List<Command.Launch> pieces, Device.Build build) {
        Command.Launch launch = pieces.get(0);
        Kernel kernel = launch.kernel();
        List<String> names = KernelProgram.compile(new Source(kernel.function(), kernel.source()), Map.of())
                .kernel(kernel.function())
                .parameters()
                .stream()
                .map(Var::name)
                .toList();
        List<String> facts = new ArrayList<>();
        facts.add(IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + " = " + value(launch.arguments().get(i)))
                .collect(Collectors.joining(", ", "Arguments: ", "")));
        facts.add(workSizes(pieces, build.groupSize()));
        facts.add("Build log: " + (build.log().isBlank() ? "empty" : build.log()));
        return new KernelListing(kernel.function(), kernel.source(), List.copyOf(facts));
    }

    private static String workSizes(List<Command.Launch> pieces, int groupSize) {
        IntFunction<String> global =
                piece -> Counts.format((pieces.get(piece).items() + groupSize - 1L) / groupSize * groupSize);
        String first = global.apply(0);
        String last = global.apply(pieces.size() - 1);
        return "Work sizes: global %s, local %s%s%s"
                .formatted(
                        first,
                        groupSize,
                        pieces.size() > 1 ? ", in each of " + Counts.of(pieces.size(), "piece") : "",
                        last.equals(first) ? "" : " but the last, which has " + last);
    }

    private static String value(Argument argument) {
        if (argument instanceof Argument.Memory memory) {
            return Sizes.format(memory.buffer().bytes()) + " buffer";
        }
        return argument instanceof Argument.Int whole
                ? Integer.toString(whole.value())
                : Float.toString(((Argument.Real) argument).value());
    }
}
