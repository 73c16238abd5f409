package org.splitswap.show.narrate.loop;

import java.util.List;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.Stage;

/** What is wrong with the order of two commands, why the picture does not show it, and what would cure it. */
public record HazardSentences(Run run, Hazard hazard) {
    public static String label(Hazard.Kind kind) {
        return switch (kind) {
            case RACE -> "race";
            case UNWRITTEN -> "unwritten bytes";
            case WRONG_FRAME -> "wrong frame";
            case USE_AFTER_RELEASE -> "use after release";
        };
    }

    /** The cure in a few words, to stand beside the missing arrow. */
    public static String shortCure(Hazard hazard) {
        String earlier =
                hazard.earlier().flatMap(Hazard.Use::command).map(Subject::name).orElse("");
        return switch (hazard.kind()) {
            case RACE -> isBackwards(hazard) ? "issue %s first".formatted(name(hazard.later())) : "wait for " + earlier;
            case UNWRITTEN -> "write %s first".formatted(hazard.buffer());
            case WRONG_FRAME -> "wait for frame %s's own labels".formatted(hazard.frame());
            case USE_AFTER_RELEASE ->
                earlier.isEmpty() ? "release after " + name(hazard.later()) : "wait for " + earlier;
        };
    }

    public String text() {
        return String.join(" ", brief(), why(), cure());
    }

    /** One sentence, with both commands, their lines and the buffer. */
    public String brief() {
        Hazard.Use later = hazard.later();
        Hazard.Use earlier = hazard.earlier().orElse(later);
        String buffer = hazard.buffer();
        return "Hazard: "
                + switch (hazard.kind()) {
                    case RACE ->
                        "%s %s %s and %s %s it, and nothing makes one wait for the other."
                                .formatted(side(earlier), verb(earlier), buffer, side(later), verb(later));
                    case UNWRITTEN ->
                        "%s reads bytes of %s that no earlier command writes.".formatted(side(later), buffer);
                    case WRONG_FRAME ->
                        "%s shows the labels in %s, which %s computed.".formatted(side(later), buffer, side(earlier));
                    case USE_AFTER_RELEASE ->
                        later.access() == Hazard.Access.RELEASE
                                ? "line %s releases %s, although %s %s it and is not known to be over."
                                        .formatted(later.line(), buffer, side(earlier), verb(earlier))
                                : "%s %s %s, which line %s has already released."
                                        .formatted(side(later), verb(later), buffer, earlier.line());
                };
    }

    private String why() {
        return switch (hazard.kind()) {
            case RACE ->
                "They race: %s, and neither a wait list nor the host orders them. The picture may well look right, by luck."
                        .formatted(apart());
            case UNWRITTEN -> "It gets whatever was left in that memory, which may even look right.";
            case WRONG_FRAME -> "Frames are much alike, so the picture may well look right.";
            case USE_AFTER_RELEASE ->
                "The memory may belong to another buffer by then, and until it does the picture looks right.";
        };
    }

    private String apart() {
        List<String> places = Stream.concat(hazard.earlier().stream(), Stream.of(hazard.later()))
                .flatMap(use -> use.command().stream())
                .map(command -> command instanceof FrameStage work ? LoopWords.queue(run, work) : "the display")
                .toList();
        return Phrases.and(places) + " may overlap";
    }

    /** One sentence. */
    public String cure() {
        Hazard.Use later = hazard.later();
        Hazard.Use earlier = hazard.earlier().orElse(later);
        return "To cure it, "
                + switch (hazard.kind()) {
                    case RACE -> cureOfRace(earlier, later);
                    case UNWRITTEN -> "issue %s first, and make line %s wait for it.".formatted(writer(), later.line());
                    case WRONG_FRAME ->
                        "compute frame %s's labels and read them back into %s, and make line %s wait for that readback."
                                .formatted(hazard.frame(), hazard.buffer(), later.line());
                    case USE_AFTER_RELEASE ->
                        later.access() == Hazard.Access.RELEASE
                                ? "wait for %s before line %s, or pass its event to release."
                                        .formatted(the(earlier), later.line())
                                : "release the buffer only once %s has ended.".formatted(the(later));
                };
    }

    private String cureOfRace(Hazard.Use earlier, Hazard.Use later) {
        if (isBackwards(hazard)) {
            return "issue %s first, and put it on the wait list of %s.".formatted(the(later), side(earlier));
        }
        String wait = "put %s on the wait list of %s".formatted(the(earlier), side(later));
        if (earlier.command().orElse(null) instanceof Presented) {
            // With one staging, that wait alone would be a deadlock.
            return wait + ", and take turns with two stagings or more, since only a newer frame ends a present.";
        }
        return wait + (frameOf(earlier) == frameOf(later) ? "." : ", or give the two frames a buffer each.");
    }

    /** The command that should have filled the buffer. */
    private String writer() {
        Stage reader = hazard.later().command().orElse(null) instanceof FrameStage work ? work.stage() : Stage.RENDER;
        return switch (reader) {
            case UPLOAD, COMPUTE -> "an upload into those bytes";
            case READBACK -> "a kernel that writes those bytes";
            case RENDER -> "a readback into those bytes";
        };
    }

    /** A frame's stage was issued after the one that needs its result, so no wait for the earlier one would help. */
    public static boolean isBackwards(Hazard hazard) {
        return hazard.earlier().flatMap(Hazard.Use::command).orElse(null) instanceof FrameStage first
                && hazard.later().command().orElse(null) instanceof FrameStage second
                && first.frame() == second.frame()
                && first.stage().compareTo(second.stage()) > 0;
    }

    private int frameOf(Hazard.Use use) {
        Subject command = use.command().orElse(null);
        return command instanceof FrameStage work
                ? work.frame()
                : command instanceof Presented presented ? presented.frame() : hazard.frame();
    }

    private static String side(Hazard.Use use) {
        return "%s (line %s)".formatted(the(use), use.line());
    }

    private static String the(Hazard.Use use) {
        return use.command().map(LoopWords::the).orElse("the release");
    }

    private static String name(Hazard.Use use) {
        return use.command().map(Subject::name).orElse("the release");
    }

    private static String verb(Hazard.Use use) {
        return Keywords.of(use.access()) + "s";
    }
}
