package org.splitswap.run.scenario.importer;

import java.io.IOException;
import java.io.InputStream;
import java.io.LineNumberReader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.BoundedReader;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a malloc-lab trace: some header lines of one number each, and then {@code a ID BYTES}, {@code r ID BYTES} and {@code f ID}. A # starts a comment. Stanford's scripts are the same, but there freeing an unused id does nothing. */
final class MallocLabTrace {
    private static final Pattern OPERATION =
            Pattern.compile("(?:([ar]) (-?\\d{1,18}) (\\d{1,40})|f (-?\\d{1,18}))", Pattern.CASE_INSENSITIVE);

    /** What malloc-lab passes to {@code free} for a null pointer. */
    private static final long NULL_ID = -1;

    private final List<Long> header = new ArrayList<>();
    private final List<Operation> steps = new ArrayList<>();

    /** The ids in use, and whether each has a block. One of 0 bytes has none. */
    private final Map<Long, Boolean> hasBlock = new HashMap<>();

    private int operations;
    private int idle;

    private int strayFrees;
    private final boolean script;

    private MallocLabTrace(boolean script) {
        this.script = script;
    }

    static AllocationTrace read(InputStream in, String source, boolean script) throws IOException {
        MallocLabTrace trace = new MallocLabTrace(script);
        BoundedReader text = new BoundedReader(new UnicodeReader(in), "one line");
        LineNumberReader lines = new LineNumberReader(text);
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                text.startNextPiece();
                trace.add(line.replaceFirst("#.*", "").replaceAll("\\h+", " ").strip());
            }
        } catch (BadInputException e) {
            throw e.placedAt(source, lines.getLineNumber());
        } catch (CharacterCodingException e) {
            throw BadInputException.at(source, 0, "this is not a text file");
        }
        List<String> notes = new ArrayList<>();
        if (trace.idle > 0) {
            notes.add("%s: left out %s of 0 bytes or of a null pointer."
                    .formatted(source, Counts.of(trace.idle, "operation")));
        }
        if (trace.strayFrees > 0) {
            notes.add("%s: left out %s of an id that is not in use."
                    .formatted(source, Counts.of(trace.strayFrees, "free")));
        }
        if (trace.operations < trace.declared()) {
            notes.add("%s may be cut short: its header promises %s, and it has %s."
                    .formatted(source, Counts.of(trace.declared(), "operation"), Counts.format(trace.operations)));
        }
        return new AllocationTrace(trace.steps, notes);
    }

    /** The number of operations is the second of two header lines, or the third of four. */
    private long declared() {
        return header.size() == 2 ? header.get(1) : header.size() == 4 ? header.get(2) : 0;
    }

    private void add(String line) {
        if (line.isEmpty()) {
            return;
        }
        if (operations == 0 && header.size() < 4 && line.matches("\\d{1,18}")) {
            header.add(Long.parseLong(line));
            return;
        }
        Matcher parts = OPERATION.matcher(line);
        if (!parts.matches()) {
            throw new BadInputException("'%s' is not 'a ID BYTES', 'r ID BYTES' or 'f ID'"
                    .formatted(line.substring(0, Math.min(60, line.length()))));
        }
        if (Math.max(++operations, declared()) > Limits.POOL_OPERATIONS) {
            throw Operation.tooMany();
        }
        if (parts.group(1) == null) {
            free(Long.parseLong(parts.group(4)));
        } else {
            request(
                    parts.group(1).equalsIgnoreCase("r"),
                    Long.parseLong(parts.group(2)),
                    parts.group(3).matches("0+") ? 0 : Sizes.parse(parts.group(3)));
        }
    }

    private void request(boolean resizing, long id, long bytes) {
        boolean had = Boolean.TRUE.equals(hasBlock.put(id, bytes > 0));
        if (had && !resizing) {
            throw new BadInputException("id " + id + " is allocated again before it is freed");
        }
        if (bytes > 0) {
            steps.add(new Operation.Request(had ? Operation.Verb.REALLOC : Operation.Verb.ALLOC, name(id), bytes));
        } else {
            giveBack(id, had);
        }
    }

    private void free(long id) {
        Boolean had = hasBlock.remove(id);
        if (had == null && script) {
            strayFrees++;
            return;
        }
        if (had == null && id != NULL_ID) {
            throw new BadInputException("id " + id + " is freed, but is not allocated");
        }
        giveBack(id, Boolean.TRUE.equals(had));
    }

    private void giveBack(long id, boolean hadBlock) {
        if (hadBlock) {
            steps.add(new Operation.Free(name(id)));
        } else {
            idle++;
        }
    }

    private static String name(long id) {
        return "p" + id;
    }
}
