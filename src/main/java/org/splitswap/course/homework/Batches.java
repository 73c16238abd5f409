package org.splitswap.course.homework;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Progress;

/** Does the same for each of many items on all cores, a few at a time, so that the caller can show progress and be cancelled. */
final class Batches {
    /** Enough to keep the cores busy, and done well within a second. */
    private static final int SIZE = 8 * Runtime.getRuntime().availableProcessors();

    private Batches() {}

    /** The results in order. A batch is worked out when its first result is asked for. */
    static <T, R> Stream<R> map(List<T> items, Function<T, R> work, String activity, Progress progress) {
        List<R> batch = new ArrayList<>();
        return IntStream.range(0, items.size()).mapToObj(index -> {
            if (index % SIZE == 0) {
                progress.report(activity, (double) index / items.size());
                batch.clear();
                batch.addAll(items.subList(index, Math.min(items.size(), index + SIZE)).parallelStream()
                        .map(work)
                        .toList());
            }
            return batch.get(index % SIZE);
        });
    }
}
