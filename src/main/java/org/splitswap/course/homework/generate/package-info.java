/**
 * Draws scenarios that are worth setting: for a seed, for a student, for practice, or as variants of a given one.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.homework.generate;

import org.jspecify.annotations.NullMarked;
