package org.splitswap.runtime.lang.token;

/** A mistake in a program, found by any stage. The stages do not know the file's name. */
public class CodeFault extends RuntimeException {
    private final Place place;
    private final String reason;

    /** Its place is in the program, and Java's stack would say nothing of it. */
    public CodeFault(Place place, String reason) {
        super(reason, null, false, false);
        this.place = place;
        this.reason = reason;
    }

    /** For what a C compiler would take. */
    public static CodeFault outsideSubset(Place place, String what, String advice) {
        return new CodeFault(place, what + " is valid C, but outside the subset that SplitSwap runs; " + advice);
    }

    public Place place() {
        return place;
    }

    public String reason() {
        return reason;
    }
}
