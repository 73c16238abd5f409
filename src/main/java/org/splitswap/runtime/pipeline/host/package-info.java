/**
 * Runs a host loop. Read {@code Pipeline}, then {@code HostThread}, which runs the loop until it blocks, {@code HostCalls},
 * which is what each call does, and {@code Issuer}, which makes a task of each command.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.pipeline.host;

import org.jspecify.annotations.NullMarked;
