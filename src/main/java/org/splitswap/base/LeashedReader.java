package org.splitswap.base;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Refuses to read far without a word from its user, so that one endless line or value cannot fill the heap. */
public final class LeashedReader extends FilterReader {
    private static final long LEASH_CHARACTERS = 256 * Sizes.K;

    private final String what;
    private long read;

    /** {@code what} names the piece that is read between two calls of {@link #slacken}. */
    public LeashedReader(Reader in, String what) {
        super(in);
        this.what = what;
    }

    public void slacken() {
        read = 0;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (read > LEASH_CHARACTERS) {
            throw new BadInputException("%s is past the limit of %s".formatted(what, Sizes.format(LEASH_CHARACTERS)));
        }
        int count = super.read(into, offset, length);
        read += count;
        return count;
    }
}
