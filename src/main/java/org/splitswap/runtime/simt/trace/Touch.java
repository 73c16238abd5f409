package org.splitswap.runtime.simt.trace;

/**
 * One lane's part in an access.
 *
 * @param offset in bytes from the start of the region
 * @param inside false if it is out of bounds: a read then gives 0, and a write is dropped
 * @param before what those bytes held just before this lane's turn
 * @param value what it read, or left there
 */
public record Touch(int lane, int offset, boolean inside, String before, String value) {}
