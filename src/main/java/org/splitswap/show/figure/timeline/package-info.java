/**
 * The timeline, and the buffer sets at the cursor.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.timeline;

import org.jspecify.annotations.NullMarked;
