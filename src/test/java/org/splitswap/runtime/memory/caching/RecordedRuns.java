package org.splitswap.runtime.memory.caching;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.TraceBuilder;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;

/** Runs of a real program's cache, made without a file. */
public final class RecordedRuns {
    public static final long FAR = 0x7f00_0000_0000L;
    private static final long M = Sizes.M;

    private RecordedRuns() {}

    /**
     * So many segments of 20M, far apart, each with a block from one of twelve lines. Then a block is freed, one is put where
     * the rules would not put it, an expandable segment comes and goes, two segments go back, and a request of 30M fails.
     */
    public static Run outOfMemory(int segments) {
        Random random = new Random(1);
        Map<String, PythonLine> origins = new HashMap<>(Map.of("logits", new PythonLine("/src/train.py", 88, "step")));
        List<CachedSegment> start = new ArrayList<>();
        BlockPool large = new BlockPool(0, BlockPool.Kind.LARGE);
        for (int index = 0; index < segments; index++) {
            Extent extent = new Extent(FAR + index * 4096 * M, 20 * M);
            long size = (index < 2 ? 4 : 2 + random.nextInt(16)) * M;
            origins.put(
                    "t" + index,
                    new PythonLine(
                            "C:\\net\\model.py", 10 + Math.min(random.nextInt(12), random.nextInt(12)), "forward"));
            start.add(CachedSegment.of(
                    extent,
                    index % 9 == 8 ? new BlockPool(1, BlockPool.Kind.LARGE) : large,
                    List.of(new Block(
                            new Handle(index), "t" + index, new Extent(extent.offset(), size), size, false))));
        }
        long card = (20L * segments + 24) * M;
        Scenario scenario = Runs.scenario("{pool: {allocator: pytorch, size: %d}, steps: [alloc A 1]}".formatted(card));
        Run plain = Runs.modelled("{pool: {allocator: pytorch, size: 2M}, steps: [alloc A 1]}");
        CachingState cache =
                CachingState.of(scenario.pool().layout(), start, Optional.of(new Recording(origins, true)));
        TraceBuilder<RunState> trace = new TraceBuilder<>(
                new RunState(cache, plain.end().ring(), plain.end().graph()), RunState::apply);
        DecisionLog log = new DecisionLog(trace);
        CacheReplay replay = new CacheReplay(cache, log::record);
        Extent expandable = new Extent(FAR - 64 * M, 20 * M);
        List<Runnable> steps = List.of(
                () -> replay.free(new Handle(0)),
                () -> replay.free(new Handle(1)),
                () -> replay.allocateAt(
                        new BlockRequest("odd", 2 * M),
                        FAR + 2 * 4096 * M + 18 * M,
                        OptionalLong.empty(),
                        Optional.empty()),
                () -> replay.map(expandable, large),
                () -> replay.unmap(expandable),
                () -> List.of(FAR, FAR + 4096 * M).forEach(replay::releaseSegment),
                () -> replay.fail(new BlockRequest("logits", 30 * M), 6 * M));
        steps.forEach(step -> {
            log.newStep();
            step.run();
        });
        Trace<RunState> sealed = trace.seal();
        Snapshot snapshot = new Snapshot(
                cache, IntStream.range(0, sealed.size()).mapToObj(sealed::get).toList());
        return Run.of(
                scenario.withSnapshot(snapshot), plain.device(), sealed, Optional.empty(), Optional.empty(), List.of());
    }
}
