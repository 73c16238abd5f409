package org.splitswap.runtime.lang.tree;

/** The type of something in memory, with where it lies and whether it is {@code const}. */
public record Qualified(Type type, Space space, boolean readOnly) {
    public static Qualified plain(Type type) {
        return new Qualified(type, Space.PRIVATE, false);
    }

    public Qualified with(Type other) {
        return new Qualified(other, space, readOnly);
    }

    @Override
    public String toString() {
        return (space == Space.PRIVATE ? "" : space + " ")
                + (readOnly && space != Space.CONSTANT ? "const " : "")
                + type;
    }
}
