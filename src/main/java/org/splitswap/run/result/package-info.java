/**
 * A recorded run and what is worked out from it, as plain data.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.result;

import org.jspecify.annotations.NullMarked;
