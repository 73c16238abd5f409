package org.splitswap.run.scenario;

import java.util.OptionalLong;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Sizes;

/** One line of a scenario's {@code steps}. */
public sealed interface Operation {

    /** The line as a user would type it. */
    String text();

    /** The same in a pool that may count in pages. */
    default String text(OptionalLong page) {
        return text();
    }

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
            return text(OptionalLong.empty());
        }

        @Override
        public String text(OptionalLong page) {
            String size = page.isPresent() && bytes % page.getAsLong() == 0
                    ? Counts.of(bytes / page.getAsLong(), "page")
                    : Sizes.exact(bytes);
            return Keywords.of(verb) + " " + name + " " + size + (stream == 0 ? "" : " on " + stream);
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

    /** A line that is one operation, with its size in bytes. {@link StepParser} reads any line. */
    static Operation parse(String line) {
        return new StepParser(OptionalLong.empty(), name -> false, note -> {})
                .parse(line, 1)
                .get(0);
    }

    static BadInputException tooMany() {
        return new PastLimitException("it is past the limit of " + Counts.of(Limits.POOL_OPERATIONS, "pool operation"));
    }
}
