package org.splitswap.run.scenario.yaml;

import java.io.StringReader;
import java.util.Locale;
import org.splitswap.base.BadInputException;
import org.splitswap.base.BoundedReader;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** A YAML parser that stops at a limit as soon as it is passed, before the whole document has been built. */
final class BoundedYaml implements Parser {
    /** The heap is looked at once in so many events. */
    private static final int STRETCH_EVENTS = 1 << 14;

    private static final int[] NO_TEXT = {};

    private final String source;
    private final BoundedReader text;
    private final Parser parser;
    private int depth;
    private int events;
    private int line;
    private String section = "";
    private int items;

    BoundedYaml(String yaml, String source, LoaderOptions options) {
        this.source = source;
        text = new BoundedReader(
                new StringReader(yaml), "one value or comment"); // the parser takes quadratic time over one
        parser = new ParserImpl(new StreamReader(text), options);
    }

    @Override
    public boolean checkEvent(Event.ID choice) {
        Event next = peekEvent();
        return next != null && next.is(choice);
    }

    @Override
    public Event peekEvent() {
        try {
            return parser.peekEvent();
        } catch (BadInputException e) {
            throw e.placedAt(source, line + 1);
        }
    }

    @Override
    public Event getEvent() {
        Mark mark = peekEvent().getStartMark();
        Event event = parser.getEvent();
        line = mark.getLine();
        text.startNextPiece();
        count(event);
        if (!(event instanceof ScalarEvent scalar)) {
            return event;
        }
        // The parser's own marks keep the text round them, which is most of the memory of a long scenario.
        Mark light = new Mark(source, 0, line, 0, NO_TEXT, 0);
        int lastLine = scalar.getEndMark().getLine();
        return new ScalarEvent(
                scalar.getAnchor(),
                "!!str",
                scalar.getImplicit(),
                scalar.getValue(),
                light,
                lastLine == line ? light : new Mark(source, 0, lastLine, 0, NO_TEXT, 0),
                scalar.getScalarStyle());
    }

    private void count(Event event) {
        if (++events % STRETCH_EVENTS == 0) {
            Progress.stopIfCancelled();
            Limits.requireHeap(48 * Sizes.M, "reading on in " + source);
        }
        if (depth == 1 && event instanceof ScalarEvent key) {
            section = key.getValue().strip().toLowerCase(Locale.ROOT);
            items = 0;
        }
        boolean tasks = section.equals("tasks");
        if (depth == 2 && event instanceof NodeEvent && ++items > (tasks ? Limits.TASKS : Limits.POOL_OPERATIONS)) {
            throw BadInputException.at(
                    source,
                    line + 1,
                    "this is past the limit of " + Counts.of(items - 1, tasks ? "task" : "pool operation"));
        }
        depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
    }
}
