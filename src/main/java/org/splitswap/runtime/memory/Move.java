package org.splitswap.runtime.memory;

/** A block's bytes are to be copied to another place of the same size. The two never overlap. */
public record Move(Block block, Extent to) {}
