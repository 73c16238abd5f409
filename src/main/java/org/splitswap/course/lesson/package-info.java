/**
 * Lesson files, and the runs behind their pages.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.lesson;

import org.jspecify.annotations.NullMarked;
