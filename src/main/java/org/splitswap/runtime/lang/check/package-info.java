/**
 * The type checker. The parser hands it each piece that it has read, and gets a checked node or a fault in return.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.lang.check;

import org.jspecify.annotations.NullMarked;
