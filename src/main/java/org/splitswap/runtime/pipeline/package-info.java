/**
 * A pipeline as data: its settings, its stages and buffer sets, and its events.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
