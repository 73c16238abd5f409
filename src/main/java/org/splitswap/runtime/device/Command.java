package org.splitswap.runtime.device;

import java.util.List;

/** One thing for a queue to do. */
public sealed interface Command {
    /** Copies the whole of a staging buffer to the start of a device buffer. */
    record Upload(Staging from, Buffer to) implements Command {}

    /** Fills a staging buffer from the start of a device buffer. */
    record Download(Buffer from, Staging to) implements Command {}

    /** Copies the whole of a device buffer to the start of another. The two must not overlap. */
    record Copy(Buffer from, Buffer to) implements Command {}

    /** Sets every byte of a buffer to 0. */
    record Clear(Buffer buffer) implements Command {}

    /** Runs a kernel on at least {@code items} work-items, numbered from {@code first}. The kernel must ignore the surplus. */
    record Launch(Kernel kernel, List<Argument> arguments, int first, int items) implements Command {
        public Launch(Kernel kernel, List<Argument> arguments, int items) {
            this(kernel, arguments, 0, items);
        }
    }

    /** Runs a kernel on exactly these work sizes, one for each dimension. Only an OpenCL device takes it. */
    record NdRange(Kernel kernel, List<Argument> arguments, List<Integer> global, List<Integer> local)
            implements Command {}

    /** Runs Java code on a worker. */
    record OnHost(Runnable work) implements Command {}
}
