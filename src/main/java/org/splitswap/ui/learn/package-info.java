/**
 * The pages that a student learns from: the first launch, the tracks, and a lesson.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.learn;

import org.jspecify.annotations.NullMarked;
