package org.splitswap.runtime.device;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.splitswap.base.Resources;

/**
 * A kernel, twice: as OpenCL C and as Java that gives the same result.
 *
 * @param function the name of the {@code __kernel} function in the source
 * @param groupSize the work-items of a group, unless a launch gives its own or the device allows fewer
 * @param usersOwn whether a user wrote it. A device then builds it to round as the interpreter does.
 */
public record Kernel(String function, String source, Consumer<Call> twin, int groupSize, boolean usersOwn) {
    /** The usual size: a multiple of every GPU's warp size. Fixing it also means that PoCL compiles a kernel only once. */
    public static final int GROUP_SIZE = 256;

    public Kernel(String function, String source, Consumer<Call> twin, boolean usersOwn) {
        this(function, source, twin, GROUP_SIZE, usersOwn);
    }

    /** A twin's arguments, taken in the order of the OpenCL function's parameters. */
    public interface Call {
        /** The work-items to run, of those that are below {@code count}. */
        IntStream items(int count);

        int nextInt();

        float nextFloat();

        View nextMemory();
    }

    /** A buffer as a twin sees it. The twin says how much it needs, so the model stores only what is used. */
    public interface View {
        ByteBuffer first(long bytes);

        ByteBuffer all();
    }

    /** The function of that name in a file of {@code kernels/}. */
    public static Kernel load(String file, String function, Consumer<Call> twin) {
        return new Kernel(function, Resources.text("/kernels/" + file), twin, false);
    }

    public Kernel inGroupsOf(int items) {
        return new Kernel(function, source, twin, items, usersOwn);
    }
}
