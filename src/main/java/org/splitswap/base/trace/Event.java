package org.splitswap.base.trace;

/** Something that happened in a run. Each domain owns a sealed family of these. */
public interface Event {}
