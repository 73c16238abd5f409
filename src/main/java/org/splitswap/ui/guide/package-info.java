/**
 * The view models that lead a student through the course: which page is up, where to resume, and what a lesson sets.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.guide;

import org.jspecify.annotations.NullMarked;
