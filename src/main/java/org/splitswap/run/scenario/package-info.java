/**
 * A scenario as validated records.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.scenario;

import org.jspecify.annotations.NullMarked;
