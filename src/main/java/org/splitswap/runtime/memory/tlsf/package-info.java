/**
 * Two-level segregated fit. Read {@link SizeClass} for the arithmetic, {@link SegregatedLists} for the bitmaps,
 * {@link TlsfPool} for the algorithm, and then {@link TlsfEvent} and {@link TlsfState} for what each decision changes.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.tlsf;

import org.jspecify.annotations.NullMarked;
