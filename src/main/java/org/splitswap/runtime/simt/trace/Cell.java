package org.splitswap.runtime.simt.trace;

/**
 * One element of a {@link Region}: a number, a vector or a struct.
 *
 * @param value as text; "?" while it has none
 * @param writer the local id of the work-item that wrote it last, or {@link #NOBODY}
 */
public record Cell(int index, String value, int writer) {
    /** No work-item of the traced group. */
    public static final int NOBODY = -1;
}
