package org.splitswap.runtime.exec;

/** Where a task can run. On ties a stream comes first. */
public enum LaneKind {
    /** A device stream. */
    GPU,
    /** A host worker. */
    CPU
}
