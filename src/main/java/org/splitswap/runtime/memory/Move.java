package org.splitswap.runtime.memory;

/** A block's bytes are to be copied to another place of the same size. A block that slides may overlap its old place. */
public record Move(Block block, Extent to) {}
