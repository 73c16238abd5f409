package org.splitswap.runtime.lang.tree;

import java.util.List;

/**
 * A checked source file.
 *
 * @param shared the declarations of all variables that exist only once
 * @param globals those of them that stand outside any function
 * @param functions those that have a body
 */
public record Unit(List<Stmt.Declare> shared, List<Var> globals, List<ProgramFunction> functions) {}
