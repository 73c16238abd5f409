/**
 * Runs a host loop: its calls become commands on the executor.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.pipeline.loop;

import org.jspecify.annotations.NullMarked;
