package org.splitswap.run.scenario.importer;

import java.io.IOException;
import java.io.InputStream;
import java.io.LineNumberReader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.BoundedReader;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads the log of glibc's {@code mtrace}. After the caller, a line has {@code + ADDRESS SIZE} for malloc, {@code - ADDRESS}
 * for free, {@code < ADDRESS} and then {@code > ADDRESS SIZE} for realloc, or {@code !} for a realloc that failed.
 */
final class MtraceLog {
    private static final Pattern CALL = Pattern.compile(
            "(?:@ .* )?([-+<>!]) (?:0x(\\p{XDigit}{1,16})|\\(nil\\)|0)(?: (?:0x(\\p{XDigit}{1,16})|(0)))?",
            Pattern.CASE_INSENSITIVE);

    /** What an address in use holds. A request of 0 bytes gets an address, but no block. */
    private record Owner(String name, boolean hasBlock) {}

    private final List<Operation> steps = new ArrayList<>();
    private final Map<Long, Owner> owners = new HashMap<>();
    private OptionalLong resizing = OptionalLong.empty();
    private boolean started;
    private int names;
    private int empty;
    private int failed;
    private int unknown;
    private int missedFrees;

    private MtraceLog() {}

    static AllocationTrace read(InputStream in, String source) throws IOException {
        MtraceLog log = new MtraceLog();
        List<String> notes = new ArrayList<>();
        BoundedReader text = new BoundedReader(new UnicodeReader(in), "one line");
        LineNumberReader lines = new LineNumberReader(text);
        int number = 0;
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                text.startNextPiece();
                number = lines.getLineNumber();
                String words = line.replaceAll("\\h+", " ").strip();
                if (!log.add(words)) {
                    // A program that crashes leaves its last line half written.
                    if (log.steps.isEmpty() || lines.readLine() != null) {
                        throw log.unreadable(words);
                    }
                    notes.add("%s is cut short: left out its last line, %s.".formatted(source, number));
                }
            }
        } catch (BadInputException e) {
            throw e.placedAt(source, number);
        } catch (CharacterCodingException e) {
            throw BadInputException.at(source, 0, "this is not UTF-8 text; save it as UTF-8");
        }
        BiConsumer<Integer, String> note = (count, what) -> {
            if (count > 0) {
                notes.add(source + ": " + what.formatted(Counts.of(count, "call")));
            }
        };
        note.accept(log.empty, "left out %s for 0 bytes.");
        note.accept(log.failed, "left out %s that failed in the program itself.");
        note.accept(
                log.unknown,
                "%s gave back memory that the log never allocated: it is older than the log, or is freed twice.");
        note.accept(log.missedFrees, "added a free before %s that got an address still in use.");
        return new AllocationTrace(log.steps, notes);
    }

    /** Returns false for a line that is not mtrace's. */
    private boolean add(String line) {
        if (line.isEmpty() || line.matches("(?i)= (start|end)")) {
            started |= !line.isEmpty();
            return true;
        }
        Matcher call = CALL.matcher(line);
        if (!call.matches()) {
            return false;
        }
        char sign = call.group(1).charAt(0);
        if ((call.group(3) != null || call.group(4) != null) == (sign == '-' || sign == '<')) {
            return false;
        }
        if (resizing.isPresent() != (sign == '>')) {
            throw new BadInputException("a realloc needs a '<' line and then a '>' line");
        }
        started = true;
        long address = hex(call.group(2));
        if (sign == '<') {
            resizing = OptionalLong.of(address);
        } else if (sign == '-') {
            take(address).filter(Owner::hasBlock).ifPresent(this::free);
        } else if (sign == '!' || address == 0) {
            resizing = OptionalLong.empty();
            failed++;
        } else {
            request(address, hex(call.group(3)));
        }
        if (steps.size() > Limits.POOL_OPERATIONS) {
            throw Operation.tooMany();
        }
        return true;
    }

    private void request(long address, long bytes) {
        if (bytes < 0 || bytes > Limits.POOL_BYTES) {
            throw new PastLimitException("a request of %s bytes is past the limit of %s"
                    .formatted(Long.toUnsignedString(bytes), Sizes.format(Limits.POOL_BYTES)));
        }
        Optional<Owner> old =
                resizing.isPresent() ? take(resizing.getAsLong()).filter(Owner::hasBlock) : Optional.empty();
        resizing = OptionalLong.empty();
        String name = old.isPresent() ? old.get().name() : "p" + ++names;
        Owner displaced = owners.put(address, new Owner(name, bytes > 0));
        if (displaced != null && displaced.hasBlock()) {
            missedFrees++;
            free(displaced);
        }
        if (bytes > 0) {
            steps.add(new Operation.Request(
                    old.isPresent() ? Operation.Verb.REALLOC : Operation.Verb.ALLOC, name, bytes));
        } else {
            empty++;
            old.ifPresent(this::free);
        }
    }

    private Optional<Owner> take(long address) {
        Optional<Owner> owner = Optional.ofNullable(owners.remove(address));
        unknown += owner.isEmpty() && address != 0 ? 1 : 0;
        return owner;
    }

    private void free(Owner owner) {
        steps.add(new Operation.Free(owner.name()));
    }

    private BadInputException unreadable(String line) {
        return new BadInputException(
                started
                        ? "'%s' is not '+ ADDRESS SIZE', '- ADDRESS', '< ADDRESS' or '> ADDRESS SIZE'"
                                .formatted(line.substring(0, Math.min(80, line.length())))
                        : "this is not an mtrace log, which begins with '= Start'; give the file that MALLOC_TRACE names");
    }

    private static long hex(@Nullable String digits) {
        return digits == null ? 0 : Long.parseUnsignedLong(digits, 16);
    }
}
