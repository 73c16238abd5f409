/**
 * Source text beside a run: its colours, its diffs, and the lines that an event is about.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.code;

import org.jspecify.annotations.NullMarked;
