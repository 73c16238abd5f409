/**
 * Makes the allocator that a layout names.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.pools;

import org.jspecify.annotations.NullMarked;
