/**
 * The pool and the scheduler, for plain Java: {@link MemoryPool} and {@link Workflow}.
 *
 * <p>This is the only public package. Programs written against it keep working in later releases.
 */
@NullMarked
package org.splitswap.api;

import org.jspecify.annotations.NullMarked;
