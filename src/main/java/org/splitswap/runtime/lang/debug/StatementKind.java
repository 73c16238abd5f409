package org.splitswap.runtime.lang.debug;

/** What a warp does in one step. */
public enum StatementKind {
    DECLARATION,
    EXPRESSION,
    IF,
    /** A loop's test, with the third part of a {@code for} that comes just before it. */
    LOOP,
    SWITCH,
    CASE,
    BREAK,
    CONTINUE,
    RETURN
}
