/**
 * Turns a run, a cursor and a viewport into shapes, with no window toolkit.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.figure;

import org.jspecify.annotations.NullMarked;
