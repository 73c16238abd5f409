package org.splitswap.runtime.simt;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the interpreter made of a launch.
 *
 * @param buffers each buffer's final contents, by name, in the order of the parameters
 * @param problems in the order in which they showed
 * @param lines by line
 * @param finished false if an endless loop or a divergent barrier stopped it
 */
public record LaunchResult(
        Map<String, Cells> buffers, List<Problem> problems, List<LineCounts> lines, boolean finished) {
    public LaunchResult {
        buffers = Collections.unmodifiableMap(new LinkedHashMap<>(buffers));
        problems = List.copyOf(problems);
        lines = List.copyOf(lines);
    }

    public boolean has(Problem.Kind kind) {
        return problems.stream().anyMatch(problem -> problem.kind() == kind);
    }
}
