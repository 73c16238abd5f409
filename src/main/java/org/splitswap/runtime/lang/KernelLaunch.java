package org.splitswap.runtime.lang;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.PastLimitException;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;
import org.splitswap.runtime.lang.tree.WorkItemQuery;
import org.splitswap.runtime.lang.vm.Executable;
import org.splitswap.runtime.lang.vm.LaneFault;
import org.splitswap.runtime.lang.vm.Memory;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Pause;
import org.splitswap.runtime.lang.vm.Steps;
import org.splitswap.runtime.lang.vm.Warp;

/**
 * A kernel with its arguments. It runs one work-group at a time: each of the group's warps in turn, up to the next
 * barrier. The order is fixed, so a kernel with a race still gives the same result every time.
 */
public final class KernelLaunch {

    /** What a parameter is given. */
    public sealed interface Argument {
        /** Global or constant memory, little-endian and on the heap. The kernel writes to a copy. */
        record Buffer(ByteBuffer bytes) implements Argument {}

        /** So many bytes of local memory for each work-group. */
        record Local(long bytes) implements Argument {}

        /** A number or a vector, whose components are converted to the parameter's type, or the bytes of a struct. */
        record Value(List<Number> components, ByteBuffer bytes) implements Argument {}
    }

    /**
     * The work-items of a launch. A group's items are numbered row by row, and that order cuts them into warps.
     *
     * @param dimensions 1 or 2
     * @param warp the lanes of a warp, up to 64
     */
    public record Range(int dimensions, int globalX, int globalY, int localX, int localY, int warp) {
        /** As on most GPUs. */
        public static final int MOST_IN_GROUP = 1024;

        public Range {
            boolean wholeGroups = localX > 0 && localY > 0 && globalX % localX == 0 && globalY % localY == 0;
            if (!wholeGroups || (long) localX * localY > MOST_IN_GROUP || warp < 1 || warp > Warp.MOST_LANES) {
                throw new IllegalArgumentException("a launch needs whole groups of up to 1,024, and warps of up to 64");
            }
            if ((long) globalX * globalY > Integer.MAX_VALUE) {
                throw new PastLimitException(
                        "this launch is past the limit of " + Counts.format(Integer.MAX_VALUE) + " work-items");
            }
        }

        public static Range of(int global, int local, int warp) {
            return new Range(1, global, 1, local, 1, warp);
        }

        public int groups() {
            return globalX / localX * (globalY / localY);
        }

        public int groupSize() {
            return localX * localY;
        }

        /** The global id, as one number, of a group's n-th work-item. Two dimensions are counted row by row. */
        public int item(int group, int nth) {
            return (int) (answer(WorkItemQuery.GET_GLOBAL_ID, 1, group, nth) * globalX
                    + answer(WorkItemQuery.GET_GLOBAL_ID, 0, group, nth));
        }

        public int groupOf(int item) {
            return item / globalX / localY * (globalX / localX) + item % globalX / localX;
        }

        /** The item's number within its group. */
        public int nthOf(int item) {
            return item / globalX % localY * localX + item % localX;
        }

        /** Such as "7" or, in two dimensions, "(3, 1)". */
        public String nameOf(int item) {
            return dimensions == 1 ? Integer.toString(item) : "(" + item % globalX + ", " + item / globalX + ")";
        }

        long answer(WorkItemQuery query, long dimension, int group, int item) {
            int local = dimension == 0 ? localX : dimension == 1 ? localY : 1;
            int global = dimension == 0 ? globalX : dimension == 1 ? globalY : 1;
            return switch (query) {
                case GET_GLOBAL_ID ->
                    coordinate(group, globalX / localX, dimension) * local + coordinate(item, localX, dimension);
                case GET_LOCAL_ID -> coordinate(item, localX, dimension);
                case GET_GROUP_ID -> coordinate(group, globalX / localX, dimension);
                case GET_GLOBAL_SIZE -> global;
                case GET_LOCAL_SIZE -> local;
                case GET_NUM_GROUPS -> global / local;
                case GET_GLOBAL_OFFSET -> 0;
                case GET_WORK_DIM -> dimensions;
            };
        }

        private static long coordinate(int number, int rowLength, long dimension) {
            return dimension == 0 ? number % rowLength : dimension == 1 ? number / rowLength : 0;
        }
    }

    /**
     * Why a group could not go on. Its work-items are numbered within the group.
     *
     * @param running one that was under way: at a barrier that the item misses, one that waits there
     */
    public record Stop(LaneFault fault, int item, int running) {}

    private final Source source;
    private final Observer observer;
    private final ProgramFunction kernel;
    private final Range range;
    private final Memory memory;
    private final Steps steps = new Steps(0);
    private final List<long[]> bound;
    private final long[] values;
    private final List<Warp> warps = new ArrayList<>();

    KernelLaunch(
            Source source,
            Executable executable,
            ProgramFunction kernel,
            List<Argument> arguments,
            Range range,
            Observer observer) {
        this.source = source;
        this.observer = observer;
        this.kernel = kernel;
        this.range = range;
        memory = executable.newMemory();
        if (arguments.size() != kernel.parameters().size()) {
            throw new CodeFault(
                    kernel.place(),
                    "%s takes %s, not %s"
                            .formatted(
                                    kernel.name(),
                                    Counts.of(kernel.parameters().size(), "argument"),
                                    arguments.size()));
        }
        bound = IntStream.range(0, arguments.size())
                .mapToObj(i -> bind(kernel.parameters().get(i), arguments.get(i)))
                .toList();
        values = bound.stream().flatMapToLong(Arrays::stream).toArray();
        for (int first = 0; first < range.groupSize(); first += range.warp()) {
            warps.add(new Warp(executable, memory, steps, observer, range.warp()));
        }
    }

    /** What the buffer that is the n-th argument holds now. */
    public byte[] contents(int argument) {
        return memory.objectOf(bound.get(argument)[0]).data();
    }

    /** All the steps so far. */
    public long stepsTaken() {
        return steps.taken();
    }

    /** Groups are numbered row by row. After a stop the launch is of no further use. */
    public Optional<Stop> runGroup(int group, long mostSteps) {
        steps.allow(mostSteps);
        memory.clearLocal(steps);
        observer.group(group);
        Warp current = warps.get(0);
        try {
            for (int index = 0; index < warps.size(); index++) {
                int first = index * range.warp();
                current = warps.get(index);
                current.start(
                        kernel,
                        values,
                        first,
                        Math.min(range.warp(), range.groupSize() - first),
                        (query, dimension, lane) -> range.answer(query, dimension, group, first + lane));
            }
            while (true) {
                current = warps.get(0);
                Pause leading = current.run();
                for (Warp warp : warps.subList(1, warps.size())) {
                    current = warp;
                    Pause pause = warp.run();
                    if (!pause.equals(leading)) {
                        return Optional.of(
                                leading instanceof Pause.AtBarrier barrier
                                        ? new Stop(Warp.barrierMissed(barrier.place(), 0), warp.firstItem(), 0)
                                        : new Stop(
                                                Warp.barrierMissed(((Pause.AtBarrier) pause).place(), 0),
                                                0,
                                                warp.firstItem()));
                    }
                }
                if (!(leading instanceof Pause.AtBarrier barrier)) {
                    return Optional.empty();
                }
                observer.barrierOpens(barrier.place());
            }
        } catch (LaneFault fault) {
            return Optional.of(
                    new Stop(fault, current.firstItem() + fault.lane(), current.firstItem() + current.firstLane()));
        } catch (CodeFault fault) {
            throw new SourceException(source.name(), fault.place(), fault.reason());
        }
    }

    private long[] bind(Var parameter, Argument argument) {
        Type type = parameter.type();
        if (type instanceof Type.Pointer pointer) {
            boolean local = pointer.target().space() == Space.LOCAL;
            if (argument instanceof Argument.Buffer buffer && !local) {
                return new long[] {
                    memory.addBuffer(
                            parameter.name(), pointer.target(), buffer.bytes().array())
                };
            }
            if (argument instanceof Argument.Local size && local) {
                return new long[] {memory.addLocal(parameter, pointer.target(), size.bytes())};
            }
        } else if (argument instanceof Argument.Value value
                && type.isNumeric()
                && value.components().size() == type.components()) {
            return value.components().stream()
                    .mapToLong(type.component()::bitsOf)
                    .toArray();
        } else if (argument instanceof Argument.Value value
                && type instanceof Struct
                && value.bytes().capacity() == type.size()) {
            return new long[] {
                memory.addBuffer(
                        parameter.name(), Qualified.plain(type), value.bytes().array())
            };
        }
        throw new CodeFault(
                parameter.place(), "the launch does not give '%s' %s".formatted(parameter.name(), type.withArticle()));
    }
}
