package org.splitswap.runtime.memory;

/** What a request gets: a handle, or the reason why not. */
public sealed interface Allocation permits Handle, NoFit {}
