package org.splitswap.runtime.lang.tree;

/** The type of what has no value. */
public enum Nothing implements Type {
    VOID;

    @Override
    public int size() {
        return 0;
    }

    @Override
    public int components() {
        return 0;
    }

    @Override
    public String toString() {
        return "void";
    }
}
