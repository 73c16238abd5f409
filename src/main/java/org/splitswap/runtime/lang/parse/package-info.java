/**
 * The parser, by recursive descent: one class each for types, expressions, initialisers, statements and declarations.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.lang.parse;

import org.jspecify.annotations.NullMarked;
