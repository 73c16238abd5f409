package org.splitswap.show.narrate.loop;

import java.util.Locale;
import java.util.Optional;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.LoopListing;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;

/** What sentences call the commands and queues of a host loop. */
public final class LoopWords {
    private LoopWords() {}

    /** "frame 3's upload", "frame 3's kernel on part 1". */
    public static String the(Subject command) {
        if (command instanceof FrameStage work) {
            return "frame %s's %s".formatted(work.frame(), what(work));
        }
        return command instanceof Presented presented
                ? "frame %s's present".formatted(presented.frame())
                : command.name();
    }

    /** The same but shorter, where the sentence is about a command of the same frame: "its upload", "the upload of part 0". */
    static String the(Subject command, FrameStage own, String article) {
        if (!(command instanceof FrameStage work) || work.frame() != own.frame()) {
            return the(command);
        }
        return work.part().equals(own.part()) ? article + " " + noun(work.stage()) : "the " + what(work);
    }

    /** "upload", "kernel on part 1". */
    public static String what(FrameStage work) {
        return noun(work.stage())
                + (work.part().isWhole()
                        ? ""
                        : (work.stage() == Stage.COMPUTE ? " on part " : " of part ")
                                + work.part().index());
    }

    static String noun(Stage stage) {
        return stage == Stage.COMPUTE ? "kernel" : stage.lane();
    }

    /** That a command is over, as a clause. */
    static String hasEnded(Subject command) {
        return command instanceof Presented presented
                ? "the screen has let go of frame " + presented.frame()
                : the(command) + " has ended";
    }

    /** That it is not. */
    static String hasYetToEnd(Subject command) {
        return command instanceof Presented presented
                ? "the screen has yet to let go of frame " + presented.frame()
                : the(command) + " has yet to end";
    }

    /** The same, to follow "until". */
    static String ends(Subject command) {
        return command instanceof Presented presented
                ? "the screen lets go of frame " + presented.frame()
                : the(command) + " ends";
    }

    /** The name of the variable that holds a command's queue. A render has none. */
    public static Optional<String> queueName(Run run, FrameStage work) {
        return run.loop()
                .map(LoopListing::queues)
                .filter(names -> work.queue() >= 0 && work.queue() < names.size())
                .map(names -> names.get(work.queue()));
    }

    /** "queue 'uploads'". */
    static String queue(Run run, FrameStage work) {
        return work.queue() == FrameStage.NO_QUEUE
                ? "the render thread"
                : queueName(run, work).map(name -> "queue '" + name + "'").orElse("queue " + work.queue());
    }

    static String set(int set) {
        return "set " + SetBlock.letter(set);
    }

    /** " on line 12", if the event has a line. */
    static String onLine(Optional<Call> call) {
        return call.map(made -> " on line " + made.line()).orElse("");
    }

    public static String capital(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
