/**
 * A scenario as a problem: what is given, its named answers with their marks, and the working. Start at {@code Problem}.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.homework.problem;

import org.jspecify.annotations.NullMarked;
