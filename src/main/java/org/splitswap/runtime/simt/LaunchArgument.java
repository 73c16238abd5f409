package org.splitswap.runtime.simt;

/** What a launch gives one parameter of its kernel. */
public sealed interface LaunchArgument {
    /** The parameter's. */
    String name();

    /** A {@code __global} or {@code __constant} buffer, with what it holds at the start. */
    record Buffer(String name, Cells cells) implements LaunchArgument {}

    /** So many cells of {@code __local} memory for each work-group. */
    record Local(String name, CellType type, int count) implements LaunchArgument {}

    /** A number, a vector or a struct: one cell. */
    record Value(String name, Cells cell) implements LaunchArgument {}
}
