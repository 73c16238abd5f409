/**
 * What a frame shows: the points to label, the sample that is drawn, and what each render saw.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.pipeline.map;

import org.jspecify.annotations.NullMarked;
