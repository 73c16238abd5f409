package org.splitswap.run.scenario;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Sizes;

/** One line of a scenario's {@code steps}. */
public sealed interface Operation {
    List<String> VERBS = List.of("alloc", "reserve", "realloc", "free", "defrag");

    /** The line as a user would type it. */
    String text();

    /** The bytes that it asks for, if it asks. */
    default OptionalLong requested() {
        return this instanceof Request request ? OptionalLong.of(request.bytes()) : OptionalLong.empty();
    }

    /** The ways to ask for memory. */
    enum Verb {
        ALLOC,
        /** For a block that is never moved or resized. */
        RESERVE,
        /** Changes the size of a block. */
        REALLOC
    }

    /** Asks the pool for so many bytes under a name. */
    record Request(Verb verb, String name, long bytes, int stream) implements Operation {
        public Request(Verb verb, String name, long bytes) {
            this(verb, name, bytes, 0);
        }

        @Override
        public String text() {
            return Keywords.of(verb) + " " + name + " " + Sizes.exact(bytes) + (stream == 0 ? "" : " on " + stream);
        }
    }

    /** Gives a block back. */
    record Free(String name) implements Operation {
        @Override
        public String text() {
            return "free " + name;
        }
    }

    /** Gathers the free memory. */
    record Defrag() implements Operation {
        @Override
        public String text() {
            return "defrag";
        }
    }

    /** Gives the device back the segments that nothing uses. */
    record EmptyCache() implements Operation {
        @Override
        public String text() {
            return "empty-cache";
        }
    }

    static Operation alloc(String name, long bytes) {
        return new Request(Verb.ALLOC, name, bytes);
    }

    /** One operation or, for {@code 3 x alloc p 1K}, the same for p1, p2 and p3. There is room for so many more. */
    static List<Operation> parseRepeated(String line, int room, Consumer<String> notes) {
        Matcher repeated = Pattern.compile("(?is)(\\d[\\d,_]*)\\s*[x×]\\s+(.*)").matcher(line);
        int count =
                repeated.matches() ? Counts.parse(repeated.group(1), "pool operations", 1, Limits.POOL_OPERATIONS) : 1;
        if (count > room) {
            throw tooMany();
        }
        if (!repeated.matches()) {
            return List.of(parse(line, notes));
        }
        Operation one = parse(repeated.group(2), notes);
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> one instanceof Request request
                        ? new Request(request.verb(), request.name() + number, request.bytes())
                        : one instanceof Free free ? new Free(free.name() + number) : one)
                .toList();
    }

    static Operation parse(String line) {
        return parse(line, note -> {});
    }

    /** One operation, with a note if its size could be meant another way. */
    static Operation parse(String line, Consumer<String> notes) {
        List<String> words = List.of(line.replaceAll("[\\h\\v]+", " ").strip().split(" ", 3));
        String verb = Keywords.match(words.get(0), "operation", VERBS);
        if (verb.equals("defrag")) {
            requireWords(words, 1, "defrag takes nothing after it");
            return new Defrag();
        }
        if (verb.equals("free")) {
            requireWords(words, 2, "free needs one name, as in 'free A'");
            return new Free(words.get(1));
        }
        requireWords(words, 3, verb + " needs a name and a size, as in '" + verb + " A 100K'");
        return new Request(
                Keywords.parse(verb, "operation", Verb.class), words.get(1), Sizes.parse(words.get(2), notes));
    }

    static BadInputException tooMany() {
        return new PastLimitException("it is past the limit of " + Counts.of(Limits.POOL_OPERATIONS, "pool operation"));
    }

    private static void requireWords(List<String> words, int count, String usage) {
        if (words.size() != count) {
            throw new BadInputException(usage);
        }
    }
}
