package org.splitswap.run.engine;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.engine.tasks.StandIns;
import org.splitswap.run.engine.tasks.TaskPlan;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.KernelCheck;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;
import org.splitswap.runtime.device.model.ModelDevice;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.caching.CacheRules;
import org.splitswap.runtime.memory.pools.Allocators;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.loop.RingPlan;
import org.splitswap.runtime.pipeline.map.Workload;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.DeviceOutcome;

/** A scenario with its data loaded, and what it asks of a device. */
record Requirements(
        Scenario scenario, Map<WorkloadSpec, Workload> workloads, Optional<RingPlan> ring, Optional<TaskPlan> tasks) {
    /** The model gets through this many frames or steps in about a tenth of a second. */
    private static final int QUICK = 200;

    /** A short pool or pipeline, with no file to read and no kernel to interpret. */
    static boolean isQuickToModel(Scenario scenario) {
        return scenario.steps().size() <= QUICK
                && scenario.tasks().isEmpty()
                && scenario.launch().isEmpty()
                && scenario.snapshot().isEmpty()
                && scenario.ring().map(RingSettings::frames).orElse(0) <= QUICK
                && workloadsOf(scenario).stream()
                        .allMatch(data -> data.points() instanceof WorkloadSpec.Generated
                                && data.polygons().isEmpty()
                                && (data.kernel() == KernelKind.POLYGONS || data.kernel() == KernelKind.GRID));
    }

    static Requirements load(Scenario scenario, Function<WorkloadSpec, Workload> loader) {
        Map<WorkloadSpec, Workload> workloads = new LinkedHashMap<>();
        workloadsOf(scenario).forEach(spec -> workloads.computeIfAbsent(spec, loader));
        return new Requirements(
                scenario,
                workloads,
                scenario.pipeline()
                        .map(pipeline ->
                                new RingPlan(requireNonNull(workloads.get(pipeline.workload())), pipeline.ring())),
                scenario.tasks().map(tasks -> TaskPlan.of(tasks, workloads)));
    }

    /** A workload whose kernel, if it is the user's own, the interpreter has checked at each frame's pan. */
    static Workload checked(Workload workload, Scenario scenario, boolean live, Progress progress) {
        return workload.own()
                .map(own -> {
                    RingSettings ring = scenario.ring().orElseThrow();
                    int frames = live ? Pan.PATH_FRAMES : Math.min(ring.frames(), Pan.PATH_FRAMES);
                    List<Pan> pans = IntStream.range(0, ring.pan() ? frames : 1)
                            .mapToObj(
                                    frame -> Pan.ofFrame(frame, workload.atlas().bounds()))
                            .toList();
                    return new Workload(
                            workload.points(),
                            workload.atlas(),
                            own.checked(KernelCheck.of(own, workload.localSample(), pans, ring.chunks(), progress)));
                })
                .orElse(workload);
    }

    /** The pipeline's, or one for each task that clusters. */
    static List<WorkloadSpec> workloadsOf(Scenario scenario) {
        return Stream.concat(
                        scenario.pipeline().map(PipelineSpec::workload).stream(),
                        scenario.tasks().stream()
                                .flatMap(spec -> spec.tasks().stream())
                                .flatMap(task -> task.cluster().stream()))
                .toList();
    }

    int taskCount() {
        return tasks.map(plan -> plan.graph().size()).orElse(0);
    }

    PoolLayout layout(DeviceInfo device) {
        return scenario.pool()
                .layout(
                        LongStream.concat(
                                ring.stream().flatMapToLong(this::roomFor),
                                tasks.stream().flatMapToLong(TaskPlan::roomForAll)),
                        device.maxBufferBytes(),
                        scenario.isPoolOnly() || scenario.pool().allocator() == AllocatorKind.BUDDY
                                ? 1
                                : device.alignmentBytes());
    }

    /** An arena reuses nothing while any block is live, so a loop that takes new buffers needs room for every frame's. */
    private LongStream roomFor(RingPlan plan) {
        return scenario.pool().allocator() == AllocatorKind.ARENA ? plan.requestsWithoutReuse() : plan.requests();
    }

    /** Why a real device cannot run the scenario as it is written, to follow "because". */
    Optional<String> obstacle(DeviceListing listing) {
        DeviceInfo device = listing.info();
        Optional<Problem> danger = ring.flatMap(plan -> plan.workload().own())
                .flatMap(OwnLabeller::check)
                .flatMap(check -> DeviceOutcome.firstDanger(check.problems()));
        if (danger.isPresent()) {
            return Optional.of("line %s of the kernel could crash a device; in a check on %s, for work-item %s, %s"
                    .formatted(
                            danger.get().line(),
                            Counts.of(ring.orElseThrow().workload().sample().count(), "point"),
                            danger.get().item(),
                            danger.get().reason()));
        }
        if (scenario.fixesStageTimes()) {
            return Optional.of("the scenario fixes its stage times");
        }
        if (scenario.ring().map(RingSettings::copyEngines).orElse(2) == 1) {
            return Optional.of("the scenario sets the number of copy engines");
        }
        if (tasks.map(TaskPlan::longestStandInNanos).orElse(0L) > StandIns.LONGEST_NANOS) {
            return Optional.of("a task's time is past the limit of %s for a dummy job on a real device"
                    .formatted(Times.format(StandIns.LONGEST_NANOS)));
        }
        PoolLayout layout = layout(device);
        LongSummaryStatistics blocks = Stream.of(
                        stepRequests(), pipelineRequests(), tasks.stream().flatMapToLong(TaskPlan::requests))
                .flatMapToLong(requests -> requests)
                .map(Allocators.start(layout)::blockSizeFor)
                .summaryStatistics();
        OptionalLong misaligned = misalignedBlock(layout, blocks.getMin(), device.alignmentBytes());
        if (misaligned.isPresent()) {
            return Optional.of("it has blocks of %s and the device aligns sub-buffers to %s"
                    .formatted(Sizes.format(misaligned.getAsLong()), Sizes.format(device.alignmentBytes())));
        }
        if (cutsWrittenPool(layout, blocks.getMax())) {
            return Optional.of("the device's largest buffer is %s, which would cut its pool into segments"
                    .formatted(Sizes.format(device.maxBufferBytes())));
        }
        long largest =
                scenario.pool().size().isEmpty() && scenario.pool().maxBlock().isEmpty()
                        ? blocks.getMax()
                        : layout.maxBlock();
        if (largest > device.maxBufferBytes()) {
            return Optional.of("it needs a buffer of %s and the device's largest is %s"
                    .formatted(Sizes.format(largest), Sizes.format(device.maxBufferBytes())));
        }
        long staging = ring.map(plan -> plan.workload().stagingBytes(sets(layout)))
                .or(() -> tasks.map(TaskPlan::stagingBytes))
                .orElse(0L);

        long needed = layout.size()
                + (listing.sharesHostMemory() ? staging : 0)
                + ring.map(RingPlan::driverBytes).orElse(0L);
        if (needed > device.memoryBytes()) {
            return Optional.of("it needs %s of memory and the device has %s"
                    .formatted(Sizes.format(needed), Sizes.format(device.memoryBytes())));
        }
        return heapObstacle(Runtime.getRuntime().maxMemory());
    }

    /** A pipeline's or a task's blocks are aligned as the device needs. What the user wrote out in steps or holes must stay as it is. */
    private OptionalLong misalignedBlock(PoolLayout layout, long smallestBlock, long alignment) {
        if (layout.allocator() == AllocatorKind.BUDDY) {
            return smallestBlock < alignment ? OptionalLong.of(smallestBlock) : OptionalLong.empty();
        }
        PoolView asWritten = Allocators.start(layout(ModelDevice.BACKEND.info()));
        return LongStream.concat(
                        stepRequests().map(asWritten::blockSizeFor),
                        asWritten.holes().stream().mapToLong(Extent::offset))
                .filter(bytes -> bytes % alignment != 0)
                .min();
    }

    /** Buddy's roots follow the device. Under the others, steps must find the memory in one piece, as a textbook has it. */
    private boolean cutsWrittenPool(PoolLayout layout, long largestBlock) {
        return layout.allocator() != AllocatorKind.BUDDY
                && !scenario.steps().isEmpty()
                && layout.maxBlock() < layout(ModelDevice.BACKEND.info()).maxBlock()
                && (layout.allocator() != AllocatorKind.PYTORCH
                        || CacheRules.segmentSize(largestBlock) > layout.maxBlock());
    }

    /** Java allows as much pageable memory as it has heap. */
    Optional<String> heapObstacle(long heapBytes) {
        long pageable = ring.filter(plan -> !plan.settings().pinned())
                .map(plan -> plan.workload().stagingBytes(plan.settings().sets()))
                .orElse(0L);
        return pageable < heapBytes
                ? Optional.empty()
                : Optional.of("its pageable staging needs %s of Java heap and there is %s (start Java with -Xmx%sg)"
                        .formatted(Sizes.format(pageable), Sizes.format(heapBytes), pageable / Sizes.G + 1));
    }

    int sets(PoolLayout layout) {
        return ring.map(plan -> plan.sets(layout)).orElse(0);
    }

    private LongStream stepRequests() {
        return scenario.steps().stream().flatMapToLong(step -> step.requested().stream());
    }

    private LongStream pipelineRequests() {
        return ring.stream().flatMapToLong(RingPlan::requests);
    }
}
