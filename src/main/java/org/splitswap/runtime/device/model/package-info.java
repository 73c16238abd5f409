/**
 * The device contract on a virtual clock, running each kernel's Java twin.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.device.model;

import org.jspecify.annotations.NullMarked;
