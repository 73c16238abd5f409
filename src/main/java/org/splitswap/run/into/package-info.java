/**
 * Stepping into a pipeline: the launch behind a compute span or a point of the map, with one work-group traced.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.into;

import org.jspecify.annotations.NullMarked;
