package org.splitswap.base;

/** The input may be sound, and is only too large: for one of the {@link Limits}, or for the Java heap. */
public final class PastLimitException extends BadInputException {
    public PastLimitException(String reason) {
        super(reason);
    }

    private PastLimitException(String message, String reason, int line) {
        super(message, reason, line);
    }

    @Override
    public PastLimitException placedAt(String file, int atLine) {
        return new PastLimitException(messageAt(file, atLine), reason(), atLine);
    }
}
