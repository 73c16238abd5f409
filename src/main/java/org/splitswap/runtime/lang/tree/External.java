package org.splitswap.runtime.lang.tree;

import java.util.List;
import java.util.Optional;

/**
 * A function of the library. A call of it suspends the program.
 *
 * @param index its position in the library
 * @param rest what any further arguments are
 */
public record External(int index, String name, Type returns, List<Var> parameters, Optional<Var> rest, String signature)
        implements Symbol {}
