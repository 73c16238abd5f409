/**
 * What sets a finished run's pace, and how its display fared.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.run.profile;

import org.jspecify.annotations.NullMarked;
