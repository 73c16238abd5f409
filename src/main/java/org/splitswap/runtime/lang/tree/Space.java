package org.splitswap.runtime.lang.tree;

import org.splitswap.base.Keywords;

/** OpenCL's address spaces. All of a host loop's memory is private. */
public enum Space {
    PRIVATE,
    GLOBAL,
    LOCAL,
    CONSTANT;

    @Override
    public String toString() {
        return "__" + Keywords.of(this);
    }
}
