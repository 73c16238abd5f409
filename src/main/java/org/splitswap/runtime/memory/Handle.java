package org.splitswap.runtime.memory;

/** Names an allocation wherever it lies. Callers keep handles, not addresses, so that blocks can move. */
public record Handle(long id) implements Allocation {}
