package org.splitswap.runtime.lang.tree;

import java.util.List;
import java.util.Set;

/**
 * What a program can use beside C itself.
 *
 * @param kernels whether it is OpenCL C, with address spaces, work-items, barriers and atomics
 * @param macros the names of the macros that it is given, which a message may suggest
 */
public record Dialect(boolean kernels, List<Type.Handle> handles, List<External> library, Set<String> macros) {
    public static final Dialect OPENCL = new Dialect(true, List.of(), List.of(), Set.of());
}
