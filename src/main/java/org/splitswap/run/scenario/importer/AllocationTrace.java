package org.splitswap.run.scenario.importer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAccumulator;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyPool;

/** What a real program asked of its allocator, as steps for the pool. */
public record AllocationTrace(List<Operation> steps, List<String> notes) {
    public static boolean isOne(Path file) {
        return Inputs.hasEnding(file, ".rep", ".rep.gz", ".json", ".json.gz");
    }

    public static AllocationTrace read(Path file, Progress progress) {
        DataFiles.refuseOtherFormats(file);
        try (InputStream in = Inputs.open(file, Limits.INPUT_BYTES, progress)) {
            AllocationTrace trace = Inputs.hasEnding(file, "json", "json.gz")
                    ? TorchTrace.read(in, file.toString())
                    : MallocLabTrace.read(in, file.toString());
            if (trace.steps().isEmpty()) {
                throw BadInputException.at(file.toString(), 0, "it allocates nothing");
            }
            return trace;
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        } catch (BadInputException e) {
            throw DataFiles.explained(file, e);
        }
    }

    public static Scenario scenario(Path file, OptionalLong poolSize, Progress progress) {
        AllocationTrace trace = read(file, progress);
        return new Scenario(
                        file.toString(),
                        String.valueOf(file.getFileName()),
                        trace.fit(PoolSpec.DEFAULT.withSize(poolSize)),
                        trace.steps(),
                        Optional.empty(),
                        Optional.empty(),
                        trace.notes())
                .withTrace(Optional.of(file));
    }

    /** Fills in what a pool leaves open: blocks down to one byte, and the smallest power of two in which nothing fails. */
    public PoolSpec fit(PoolSpec pool) {
        long minBlock = pool.minBlock().orElse(1);
        return new PoolSpec(
                OptionalLong.of(pool.size().orElseGet(() -> sizeNeeded(minBlock, pool))),
                OptionalLong.of(minBlock),
                pool.maxBlock(),
                pool.autoDefrag());
    }

    /** A pool turns to its upper half only when nothing fits in the lower, so one replay in the largest pool tells. */
    private long sizeNeeded(long minBlock, PoolSpec pool) {
        long maxBlock = pool.maxBlock().orElse(Limits.POOL_BYTES);
        LongAccumulator reached = new LongAccumulator(Math::max, minBlock);
        BuddyPool largest = new BuddyPool(
                new PoolLayout(Math.min(Limits.POOL_BYTES, maxBlock * Limits.ROOTS), minBlock, maxBlock),
                event -> reached.accumulate(
                        event instanceof PoolEvent.Allocate taken
                                ? taken.extent().end()
                                : 0));
        Script script = new Script(new AutoDefragPool(largest, OptionalDouble.empty(), Copier.NONE), event -> {});
        for (Operation step : steps) {
            Progress.stopIfCancelled();
            script.perform(step);
        }
        return Sizes.ceilPowerOfTwo(reached.get());
    }
}
