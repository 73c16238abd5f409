/**
 * A student's way through lessons and practice, and the progress that is kept.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course;

import org.jspecify.annotations.NullMarked;
