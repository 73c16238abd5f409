/**
 * The picture of an arena: its pointer, and the way that it came.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.arena;

import org.jspecify.annotations.NullMarked;
