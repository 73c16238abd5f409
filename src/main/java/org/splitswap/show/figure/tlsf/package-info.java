/**
 * TLSF's bitmaps and lists.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.tlsf;

import org.jspecify.annotations.NullMarked;
