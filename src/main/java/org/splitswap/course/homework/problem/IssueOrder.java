package org.splitswap.course.homework.problem;

import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.pipeline.LoopSource;

/** The two orders in which a host issues the commands of a frame's chunks. Each is a bundled host loop. */
public enum IssueOrder {
    CHUNK_BY_CHUNK("chunk by chunk: the upload, compute and readback of chunk 0, then those of chunk 1, and so on"),
    STAGE_BY_STAGE("stage by stage: all the uploads, then all the computes, then all the readbacks");

    private final String words;

    IssueOrder(String words) {
        this.words = words;
    }

    static Optional<IssueOrder> of(Scenario scenario) {
        return Stream.of(values())
                .filter(order -> scenario.program().equals(Optional.of(order.program())))
                .findFirst();
    }

    LoopSource program() {
        return new LoopSource.Bundled(Keywords.of(this));
    }

    IssueOrder other() {
        return this == CHUNK_BY_CHUNK ? STAGE_BY_STAGE : CHUNK_BY_CHUNK;
    }

    String words() {
        return words;
    }
}
