package org.splitswap.runtime.pipeline;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Origin;
import org.splitswap.runtime.exec.Subject;

/**
 * One call that a host loop made, as the origin of every event that follows from it.
 *
 * @param variables those in scope when the call was made, the outermost first
 * @param linesRun the lines that ran since the last call that has events, this one's included, in ascending order
 * @param buffers the names of the buffers that it was given, in that order, such as "A-in", "shared-out" or "B-staging"
 * @param waitList the commands whose events it was given, without the event 0
 */
public record Call(
        int line, List<Variable> variables, List<Integer> linesRun, List<String> buffers, List<Subject> waitList)
        implements Origin {
    /** A variable and its value, such as "2", "upload 3" or "{A-in, B-in}". */
    public record Variable(String name, String value) {}

    /** The call that brought an event about. Runs of format version 1 have none. */
    public static Optional<Call> of(Entry entry) {
        return entry.origin() instanceof Call call ? Optional.of(call) : Optional.empty();
    }
}
