/**
 * The pool's tree, its free lists and its chart.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.memory;

import org.jspecify.annotations.NullMarked;
