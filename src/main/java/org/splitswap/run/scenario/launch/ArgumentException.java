package org.splitswap.run.scenario.launch;

import org.splitswap.base.BadInputException;

/** A launch's arguments do not fit its kernel's signature. */
public final class ArgumentException extends BadInputException {
    private final String argument;

    ArgumentException(String argument, String reason) {
        super(reason);
        this.argument = argument;
    }

    /** The name of the one that is wrong, missing or too many. */
    public String argument() {
        return argument;
    }
}
