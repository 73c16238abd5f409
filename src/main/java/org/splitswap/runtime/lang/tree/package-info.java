/**
 * A checked program: its types, variables, expressions and statements, and what each operator computes.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.lang.tree;

import org.jspecify.annotations.NullMarked;
