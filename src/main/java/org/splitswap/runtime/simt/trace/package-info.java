/**
 * One work-group of a launch as events. {@code GroupTracer} records {@code WarpEvent}s, and {@code GroupState} applies them.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.simt.trace;

import org.jspecify.annotations.NullMarked;
