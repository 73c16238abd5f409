package org.splitswap.runtime.simt.trace;

import org.splitswap.base.trace.Origin;

/** The line of the kernel that an event belongs to. */
public record KernelLine(int line) implements Origin {}
