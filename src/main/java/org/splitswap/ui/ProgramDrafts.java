package org.splitswap.ui;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.run.store.json.Fields;

/** The programs of one kind that the user has typed, whether or not they compile, the latest first. */
public record ProgramDrafts(List<Draft> drafts) {
    public static final ProgramDrafts NONE = new ProgramDrafts(List.of());

    /** Far more than a course has loops, and few enough to write at every pause in typing. */
    private static final int MOST = 200;

    /**
     * One program.
     *
     * @param key the scenario or the exercise that it was written for
     * @param title what the user knows that as
     * @param offered whether the window still offers to bring it back unasked
     */
    public record Draft(String key, String title, String text, Instant typed, boolean offered) {
        boolean is(String otherKey, String otherText) {
            return key.equals(otherKey) && text.equals(otherText);
        }
    }

    public ProgramDrafts {
        drafts = drafts.stream().limit(MOST).toList();
    }

    public Optional<Draft> latest(String key) {
        return drafts.stream().filter(draft -> draft.key().equals(key)).findFirst();
    }

    public boolean has(String key, String text) {
        return drafts.stream().anyMatch(draft -> draft.is(key, text));
    }

    public ProgramDrafts with(Draft latest) {
        return new ProgramDrafts(Stream.concat(Stream.of(latest), without(latest.key(), latest.text()).drafts.stream())
                .toList());
    }

    public ProgramDrafts without(String key, String text) {
        return new ProgramDrafts(
                drafts.stream().filter(draft -> !draft.is(key, text)).toList());
    }

    /** The same programs, of which one is no longer offered. */
    public ProgramDrafts declining(Draft declined) {
        return new ProgramDrafts(drafts.stream()
                .map(draft -> draft.is(declined.key(), declined.text())
                        ? new Draft(draft.key(), draft.title(), draft.text(), draft.typed(), false)
                        : draft)
                .toList());
    }

    static ProgramDrafts read(ProgramKind kind, Fields in) {
        return new ProgramDrafts(in.list(
                kind.shortNoun + "s",
                draft -> new Draft(
                        draft.text("key"),
                        draft.text("title"),
                        draft.text("text"),
                        instant(draft.text("typed")),
                        draft.flag("offered"))));
    }

    ObjectNode toJson(ProgramKind kind) {
        return Fields.object()
                .set(
                        kind.shortNoun + "s",
                        Fields.array(
                                drafts,
                                draft -> Fields.object()
                                        .put("key", draft.key())
                                        .put("title", draft.title())
                                        .put("typed", draft.typed().toString())
                                        .put("offered", draft.offered())
                                        .put("text", draft.text())));
    }

    private static Instant instant(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw new BadInputException("'typed' is not a time");
        }
    }
}
