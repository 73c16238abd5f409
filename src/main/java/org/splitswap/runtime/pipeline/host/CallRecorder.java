package org.splitswap.runtime.pipeline.host;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.splitswap.runtime.lang.HandleNames;
import org.splitswap.runtime.lang.Machine;
import org.splitswap.runtime.lang.Variable;
import org.splitswap.runtime.pipeline.Call;

/** Notes where a loop stands at a call. One call is much like the last, so they share all that has not changed. */
final class CallRecorder {
    /** A loop takes only a few paths between its calls. Past so many, sharing them no longer pays. */
    private static final int MOST_PATHS = 1024;

    private final Machine machine;
    private final HandleNames names;
    private final Map<BitSet, List<Integer>> paths = new HashMap<>();
    private List<Variable> lastSeen = List.of();
    private List<Call.Variable> lastNoted = List.of();

    CallRecorder(Machine machine, HandleNames names) {
        this.machine = machine;
        this.names = names;
    }

    Call note(int line, List<String> buffers, List<Issued> waitList) {
        List<Variable> seen = machine.variables(names);
        Call.Variable[] noted = new Call.Variable[seen.size()];
        for (int i = 0; i < noted.length; i++) {
            Variable variable = seen.get(i);
            noted[i] = i < lastSeen.size() && lastSeen.get(i).equals(variable)
                    ? lastNoted.get(i)
                    : new Call.Variable(variable.name(), variable.value());
        }
        lastSeen = seen;
        lastNoted = List.of(noted);
        return new Call(
                line,
                lastNoted,
                linesRun(line),
                buffers,
                waitList.stream().map(Issued::subject).toList());
    }

    private List<Integer> linesRun(int line) {
        BitSet lines = machine.takeLinesRun();
        lines.set(line);
        if (paths.size() > MOST_PATHS) {
            paths.clear();
        }
        return paths.computeIfAbsent(lines, path -> path.stream().boxed().toList());
    }
}
