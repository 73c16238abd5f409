package org.splitswap.runtime.pipeline;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Limits;

/** What a pool block is for in a pipeline: it belongs to one buffer set, or all of them share it. */
public sealed interface BlockRole permits SetBlock, BlockRole.Shared {
    /** The name under which the pipeline asks the pool for it. */
    String blockName();

    /** A word for it, where its name does not fit. */
    String word();

    /** The blocks that are taken once. */
    enum Shared implements BlockRole {
        INDEX("index", "index"),
        /** The one output of the {@code shared-buffer} fault. */
        OUT("shared-out", "out");

        private final String blockName;
        private final String word;

        Shared(String blockName, String word) {
            this.blockName = blockName;
            this.word = word;
        }

        @Override
        public String blockName() {
            return blockName;
        }

        @Override
        public String word() {
            return word;
        }
    }

    /** Every block that a pipeline may take, by name. */
    static Map<String, BlockRole> ofPipeline() {
        return Stream.<BlockRole>concat(
                        Stream.of(Shared.values()),
                        IntStream.range(0, Limits.SETS)
                                .boxed()
                                .flatMap(
                                        set -> Stream.of(SetBlock.Part.values()).map(part -> new SetBlock(set, part))))
                .collect(Collectors.toUnmodifiableMap(BlockRole::blockName, role -> role));
    }
}
