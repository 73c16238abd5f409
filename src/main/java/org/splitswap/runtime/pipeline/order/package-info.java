/**
 * Which command of a host loop is before which, and the hazards where neither is. It knows no times.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.pipeline.order;

import org.jspecify.annotations.NullMarked;
