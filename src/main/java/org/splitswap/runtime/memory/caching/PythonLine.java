package org.splitswap.runtime.memory.caching;

/** The line of Python that asked for a block. */
public record PythonLine(String file, int line, String function) {}
