/**
 * A host loop before it runs: the calls that it can make, its text, and what it will need.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.pipeline.loop;

import org.jspecify.annotations.NullMarked;
