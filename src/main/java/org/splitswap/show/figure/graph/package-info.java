/**
 * The task graph.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.graph;

import org.jspecify.annotations.NullMarked;
