package org.splitswap.runtime.simt;

/**
 * The modelled counts of one line that ran.
 *
 * @param activeShare the mean share of a warp's lanes that ran it
 * @param sectors the sum, over each warp's global accesses, of the 32-byte sectors touched
 * @param bankWays the most distinct words that one local access puts in one bank, or 0 if it has none
 */
public record LineCounts(int line, double activeShare, long sectors, int bankWays) {}
