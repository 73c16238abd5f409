package org.splitswap.runtime.lang.tree;

/** What a name can stand for. */
public sealed interface Symbol permits Var, ProgramFunction, External, Expr.Constant, Symbol.Typedef {
    /** Another name for a type. */
    record Typedef(Qualified type) implements Symbol {}
}
