package org.splitswap.sched;

import java.util.Optional;

/** A task of a graph, by its place in the file. */
public record TaskRef(int index, String name, Optional<String> blockName) implements Subject {}
