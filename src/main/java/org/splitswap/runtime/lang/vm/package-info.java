/**
 * The interpreter, and the generator of its instructions. Start with {@link org.splitswap.runtime.lang.vm.Warp}.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.lang.vm;

import org.jspecify.annotations.NullMarked;
