/**
 * What is made of problems: worksheets, a class's folder, feedback and practice.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.course.homework;

import org.jspecify.annotations.NullMarked;
