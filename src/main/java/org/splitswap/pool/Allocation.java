package org.splitswap.pool;

/** What a request gets: a handle, or the reason why not. */
public sealed interface Allocation permits Handle, NoFit {}
