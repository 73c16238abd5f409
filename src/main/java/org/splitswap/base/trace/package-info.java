/**
 * The ordered log of a run: events, steps, checkpoints and spans. It knows no particular event.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.base.trace;

import org.jspecify.annotations.NullMarked;
