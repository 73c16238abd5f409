/**
 * The buddy allocator. It hands out offsets and never touches the bytes.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.buddy;

import org.jspecify.annotations.NullMarked;
