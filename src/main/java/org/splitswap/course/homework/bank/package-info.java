/**
 * Problems as question banks that Moodle and Canvas mark by themselves.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.homework.bank;

import org.jspecify.annotations.NullMarked;
