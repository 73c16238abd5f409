package org.splitswap.show.figure.timeline;

import java.util.List;
import java.util.stream.Stream;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.draw.Typeface;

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
    static List<String> wordings(FrameStage command, Rows by, LaneRows.Row lane, double width) {
        String tag = tag(command);
        List<String> bare = command.part().isWhole()
                ? List.of(tag)
                : List.of(tag, "." + command.part().index());
        if (command.stage() == Stage.RENDER || (by != Rows.QUEUE && lane.stage().isPresent())) {
            return bare;
        }
        String initial = initial(command.stage());
        // Letters and digits differ in width, and spans of one size should all be labelled alike.
        Stream<String> brief = lane.stage().isPresent()
                ? bare.stream()
                : Stream.concat(
                        bare.stream()
                                .filter(words ->
                                        Typeface.STRONG.width("U " + words.replaceAll("\\d", "4")) + 4 <= width)
                                .map(words -> initial + " " + words),
                        Stream.of(initial));
        return Stream.concat(Stream.of(command.stage().lane() + " " + tag), brief)
                .toList();
    }
}
