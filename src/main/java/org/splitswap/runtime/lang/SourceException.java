package org.splitswap.runtime.lang;

import org.splitswap.base.BadInputException;
import org.splitswap.runtime.lang.token.Place;

/** A mistake in a program, found when it is compiled or when it runs. */
public final class SourceException extends BadInputException {
    private final String file;
    private final int column;
    private final int length;

    SourceException(String file, Place place, String reason) {
        this(file, place.line(), place.column(), place.length(), reason);
    }

    public SourceException(String file, int line, int column, int length, String reason) {
        super(file + ":" + line + ":" + column + ": " + reason, reason, line);
        this.file = file;
        this.column = column;
        this.length = length;
    }

    public String file() {
        return file;
    }

    /** Counts from 1. A tab is one column. */
    public int column() {
        return column;
    }

    /** Of the offending text, or 0 where something is missing. */
    public int length() {
        return length;
    }

    /** It has its place already, and a better one. */
    @Override
    public SourceException placedAt(String file, int atLine) {
        return this;
    }
}
