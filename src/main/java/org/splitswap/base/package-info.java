/**
 * Sizes, times, limits and bad-input errors, for every other package.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.base;

import org.jspecify.annotations.NullMarked;
