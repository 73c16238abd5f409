/**
 * The picture of PyTorch's cache: the card, and its segments by stream.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.caching;

import org.jspecify.annotations.NullMarked;
