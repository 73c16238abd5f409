package org.splitswap.runtime.lang.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.token.Place;

/** A checked statement. Its place is that of its first word. */
public sealed interface Stmt {
    Place place();

    /** Statements in braces, with the variables that live as long. Its place is that of the closing brace. */
    record Block(List<Var> variables, List<Stmt> statements, Place place) implements Stmt {}

    /** A value of an initialiser, and its offset in the variable. */
    record Part(int offset, Expr value) {}

    /** Gives a variable its first values, if any. With {@code zeroed}, whatever they leave out is 0. */
    record Declare(Var variable, List<Part> parts, boolean zeroed, Place place) implements Stmt {}

    /** An expression and its semicolon. */
    record Evaluate(Expr expression, Place place) implements Stmt {}

    /** {@code if}. */
    record If(Expr condition, Stmt then, @Nullable Stmt otherwise, Place place) implements Stmt {}

    /** {@code for}, {@code while} or, without {@code testsFirst}, {@code do}. */
    record Loop(Expr condition, Stmt body, @Nullable Expr step, boolean testsFirst, Place place) implements Stmt {}

    /** {@code switch}. Its cases are statements of the body itself. */
    record Switch(Expr value, Block body, Place place) implements Stmt {}

    /** A label of a switch. That of {@code default} has no value. */
    record Case(@Nullable Long value, Place place) implements Stmt {}

    /** {@code break}. */
    record Break(Place place) implements Stmt {}

    /** {@code continue}. */
    record Continue(Place place) implements Stmt {}

    /** {@code return}. */
    record Return(@Nullable Expr value, Place place) implements Stmt {}
}
