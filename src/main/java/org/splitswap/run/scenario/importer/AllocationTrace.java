package org.splitswap.run.scenario.importer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.memory.AllocatorKind;

/**
 * What a real program asked of its allocator, as steps for the pool.
 *
 * @param snapshot what its allocator did, if that was recorded too
 */
public record AllocationTrace(List<Operation> steps, List<String> notes, Optional<Snapshot> snapshot) {
    AllocationTrace(List<Operation> steps, List<String> notes) {
        this(steps, notes, Optional.empty());
    }

    public static boolean isOne(Path file) {
        return is(file, ".rep", ".script", ".mtrace", ".log", ".json", ".pickle", ".pkl");
    }

    public static AllocationTrace read(Path file, Progress progress) {
        try {
            return is(file, ".pickle", ".pkl") ? SnapshotFile.read(file, progress) : readText(file, progress);
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    /** A trace by itself. A snapshot is shown as it was recorded, unless it is to run on a card of another size. */
    public static Scenario scenario(Path file, OptionalLong poolSize, Progress progress) {
        AllocationTrace trace = read(file, progress);
        Scenario bare = new Scenario(
                file.toString(),
                String.valueOf(file.getFileName()),
                trace.usualPool().withSize(poolSize),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                List.of());
        return trace.into(bare).withTrace(Optional.of(file));
    }

    /** The pool for this trace where none is given. */
    public PoolSpec usualPool() {
        return snapshot.isPresent() ? PoolSpec.DEFAULT.withAllocator(AllocatorKind.PYTORCH) : PoolSpec.DEFAULT;
    }

    /** A scenario with these steps and notes, and with whatever its pool leaves open filled in. */
    public Scenario into(Scenario given) {
        Scenario scenario = given.withSteps(steps);
        for (String note : notes) {
            scenario = scenario.withNote(note);
        }
        if (snapshot.isEmpty()) {
            return scenario.withPoolFitted(given.pool());
        }
        Scenario recorded = scenario.withSnapshot(snapshot.get());
        return given.isPoolOnly() && given.pool().equals(usualPool()) ? recorded : recorded.replayedIn(given.pool());
    }

    private static AllocationTrace readText(Path file, Progress progress) throws IOException {
        boolean mtrace = is(file, ".mtrace", ".log");
        if (!mtrace) {
            DataFiles.refuseOtherFormats(file);
        }
        String source = file.toString();
        try (InputStream in = Inputs.open(file, Limits.INPUT_BYTES, progress)) {
            AllocationTrace trace = mtrace
                    ? MtraceLog.read(in, source)
                    : is(file, "json")
                            ? TorchTrace.read(in, source)
                            : MallocLabTrace.read(in, source, is(file, ".script"));
            if (trace.steps().isEmpty()) {
                throw BadInputException.at(source, 0, "it allocates nothing");
            }
            return trace;
        } catch (BadInputException e) {
            throw mtrace ? e : DataFiles.explained(file, e);
        }
    }

    private static boolean is(Path file, String... endings) {
        return Stream.of(endings).anyMatch(ending -> Inputs.hasEnding(file, ending, ending + ".gz"));
    }
}
