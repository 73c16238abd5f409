/**
 * Rosters, keys and students' answers as tables, and the marks that come of them. Start at {@code Gradebook}.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.homework.marking;

import org.jspecify.annotations.NullMarked;
