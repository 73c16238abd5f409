package org.splitswap.show.figure.timeline;

import java.util.List;
import java.util.stream.Stream;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Rows;

/** What a command is called on its span. */
final class CommandLabels {
    private CommandLabels() {}

    /** "A3" is frame 3 in set A, and "A3.1" is its part 1. */
    static String tag(FrameStage command) {
        return SetBlock.letter(command.set())
                + command.frame()
                + (command.part().isWhole() ? "" : "." + command.part().index());
    }

    static String initial(Stage stage) {
        return stage.name().substring(0, 1);
    }

    /** What a tag means, for a legend. */
    static String tagKey(Run run) {
        boolean parts = run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream().limit(1))
                .anyMatch(span ->
                        span.what() instanceof FrameStage work && !work.part().isWhole());
        return "A0 is frame 0 in set A" + (parts ? ", and A0.1 is its part 1" : "");
    }

    /** From the fullest to the shortest. The stage is named unless the row's name gives it, which a queue's need not. */
    static List<String> wordings(FrameStage command, Rows by, LaneRows.Row lane) {
        String tag = tag(command);
        Stream<String> bare = command.part().isWhole()
                ? Stream.of(tag)
                : Stream.of(tag, "." + command.part().index());
        if (command.stage() == Stage.RENDER || (by != Rows.QUEUE && lane.stage().isPresent())) {
            return bare.toList();
        }
        String stage = command.stage().lane();
        String initial = initial(command.stage());
        return Stream.concat(
                        Stream.of(stage + " " + tag),
                        lane.stage().isPresent()
                                ? bare
                                : Stream.concat(bare.map(words -> initial + " " + words), Stream.of(initial)))
                .toList();
    }
}
