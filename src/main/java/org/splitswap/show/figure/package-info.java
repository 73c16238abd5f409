/**
 * Which view is drawn, and from where in a run. The packages below this one turn that into shapes.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure;

import org.jspecify.annotations.NullMarked;
