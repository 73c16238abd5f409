/**
 * What an answer must achieve, and where in its run a miss shows.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.exercise.goal;

import org.jspecify.annotations.NullMarked;
