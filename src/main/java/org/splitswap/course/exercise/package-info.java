/**
 * Exercise files, and the checking of answers to them on the model.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.exercise;

import org.jspecify.annotations.NullMarked;
