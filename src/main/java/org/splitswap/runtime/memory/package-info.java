/**
 * What any allocator deals in: handles, blocks, copies and requests that do not fit.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory;

import org.jspecify.annotations.NullMarked;
