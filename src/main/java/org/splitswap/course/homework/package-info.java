/**
 * Problems made from a seed, for practice and for worksheets.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.homework;

import org.jspecify.annotations.NullMarked;
