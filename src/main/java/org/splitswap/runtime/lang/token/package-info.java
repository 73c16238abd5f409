/**
 * From text to tokens: the lexer and the preprocessor.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.lang.token;

import org.jspecify.annotations.NullMarked;
