/**
 * The benchmark: each figure beside the one that it is judged by, in one run.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.bench;

import org.jspecify.annotations.NullMarked;
