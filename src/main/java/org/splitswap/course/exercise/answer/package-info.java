/**
 * The kinds of answer that an exercise can ask for, and how each goes into a case.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.exercise.answer;

import org.jspecify.annotations.NullMarked;
