/**
 * The questions that a run can ask, and answer by itself.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.question;

import org.jspecify.annotations.NullMarked;
