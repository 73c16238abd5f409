package org.splitswap.runtime.sched;

import java.util.Optional;
import org.splitswap.runtime.exec.Subject;

/** A task of a graph, by its place in the file. */
public record TaskRef(int index, String name, Optional<String> blockName) implements Subject {}
