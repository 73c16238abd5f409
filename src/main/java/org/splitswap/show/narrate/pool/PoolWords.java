package org.splitswap.show.narrate.pool;

import java.util.List;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;

/**
 * What one family of allocators says about a pool at one instant. The narrator itself words what is the same for all: a
 * step that does nothing, and the frame round a failure, with its advice.
 */
public interface PoolWords {
    /** How the pool starts. */
    String opening();

    /** The event that has just led to this pool, with its reason. {@link CommonSentences#of} has one for each common event. */
    String sentence(PoolEvent event, Run run, int step);

    /** One or two sentences for a request that was met, a free, a resize or a defrag, which has just led to this pool. */
    String caption(Run run, Step step);

    /** Why a request does not fit this pool, in a sentence that can follow "Out of memory: ". */
    String whyNoFit(String name, NoFit noFit);

    /** What would help, as far as this pool itself shows it, each to follow "What would help: ". Replays add the rest. */
    default List<String> cures(String name, NoFit noFit) {
        return List.of();
    }
}
