package org.splitswap.base;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Refuses a line or value that goes on for too long, so that one endless piece cannot fill the heap. */
public final class BoundedReader extends FilterReader {
    private static final long MOST_CHARACTERS = 256 * Sizes.K;

    private final String what;
    private long read;

    /** {@code what} names the piece that is read between two calls of {@link #startNextPiece}. */
    public BoundedReader(Reader in, String what) {
        super(in);
        this.what = what;
    }

    public void startNextPiece() {
        read = 0;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (read > MOST_CHARACTERS) {
            throw new PastLimitException("%s is past the limit of %s".formatted(what, Sizes.format(MOST_CHARACTERS)));
        }
        int count = super.read(into, offset, length);
        read += count;
        return count;
    }
}
