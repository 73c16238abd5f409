package org.splitswap.runtime.device;

/** A device or its driver failed. The message is one sentence for the user. */
public final class DeviceException extends RuntimeException {
    private final String clause;

    public DeviceException(String clause) {
        super(clause + ".");
        this.clause = clause;
    }

    public DeviceException(String clause, Throwable cause) {
        this(clause);
        initCause(cause);
    }

    /** The message without its full stop, for a longer sentence. */
    public String clause() {
        return clause;
    }
}
