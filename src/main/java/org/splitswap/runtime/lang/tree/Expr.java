package org.splitswap.runtime.lang.tree;

import java.util.List;
import java.util.Optional;
import org.splitswap.runtime.lang.token.Place;

/** A checked expression. Every conversion is spelt out, and C's many operators have become these few nodes. */
public sealed interface Expr {
    Type type();

    Place place();

    /** Something that has a place in memory or in registers. */
    sealed interface Stored extends Expr {
        Qualified declared();

        @Override
        default Type type() {
            return declared().type();
        }
    }

    /** A value that is known before the program runs. */
    record Constant(Type type, long bits, Place place) implements Expr, Symbol {}

    /** A variable. */
    record Name(Var variable, Place place) implements Stored {
        @Override
        public Qualified declared() {
            return variable.declared();
        }
    }

    /** What a pointer points to. */
    record Target(Qualified declared, Expr pointer, Place place) implements Stored {}

    /** An element of an array. Its index is checked against that array, even if it lies within a larger object. */
    record Element(Qualified declared, Expr array, Expr index, Place place) implements Stored {}

    /** A field of a struct. */
    record Member(Qualified declared, Expr struct, Struct.Field field, Place place) implements Stored {}

    /** A variable without a name, filled where it is written: {@code (event[]) {a, b}}. */
    record Literal(Stmt.Declare declare, Place place) implements Stored {
        @Override
        public Qualified declared() {
            return declare.variable().declared();
        }
    }

    /** Some components of a vector, or one scalar several times. */
    record Swizzle(Type type, Expr vector, List<Integer> components, Place place) implements Expr {}

    /** A vector made of the components of its parts. */
    record Gather(Type type, List<Expr> parts, Place place) implements Expr {}

    /** The address of something stored. */
    record Address(Type type, Expr stored, Place place) implements Expr {}

    /** The same bits as another type, or no bits as void. */
    record Retype(Type type, Expr operand, Place place) implements Expr {}

    /** A formula, applied to each component. A scalar operand serves for all components. */
    record Compute(Type type, Formula formula, List<Expr> operands, Place place) implements Expr {}

    /** A formula that folds a vector's components into one value, from the left. */
    record Reduce(Type type, Formula formula, Expr vector, Place place) implements Expr {}

    /** Its operand, which must not be 0. */
    record Divisor(Type type, Expr operand, Place place) implements Expr {}

    /** {@code ?:}, and also {@code &&} and {@code ||}. Each lane evaluates only one side. */
    record Choice(Type type, Expr condition, Expr then, Expr otherwise, Place place) implements Expr {}

    /** The comma. */
    record Sequence(Type type, Expr first, Expr second, Place place) implements Expr {}

    /** {@code =}. */
    record Assign(Type type, Expr target, Expr value, Place place) implements Expr {}

    /** {@code +=} or {@code ++}: the target is found once, and the value is worked out from {@link Old}. */
    record Update(Type type, Expr target, Expr value, boolean givesOld, Place place) implements Expr {}

    /** What the target of the innermost {@link Update} held. */
    record Old(Type type, Place place) implements Expr {}

    /** A call of the program's own function. For one that returns a struct, the last argument is where to put it. */
    record Call(Type type, ProgramFunction function, List<Expr> arguments, Place place) implements Expr {}

    /** A call of the library. */
    record ExternalCall(Type type, External function, List<Expr> arguments, Place place) implements Expr {}

    /** Such as {@code get_global_id(0)}. */
    record WorkItem(Type type, WorkItemQuery query, Expr dimension, Place place) implements Expr {}

    /** Waits for the whole work-group. */
    record Barrier(Type type, Expr fences, Place place) implements Expr {}

    /** Stores the formula of the old value and the operands, lane after lane, and gives the old value. */
    record Atomic(Type type, Formula formula, Expr pointer, List<Expr> operands, Place place) implements Expr {}

    /** How a message names this, such as {@code in[s]}, or "…" if it has no simple name. */
    default String spelling() {
        return spelling(this, 6);
    }

    /** The spelling in quotes, or else the given words. */
    default String called(String otherwise) {
        String spelling = spelling();
        return spelling.startsWith("…") ? otherwise : "'" + spelling + "'";
    }

    /** The pointer that an access starts from, such as p in {@code p[i].x}. */
    default Optional<Expr> origin() {
        if (this instanceof Target target) {
            return Optional.of(
                    target.pointer() instanceof Compute sum ? sum.operands().get(0) : target.pointer());
        }
        if (this instanceof Member member) {
            return member.struct().origin();
        }
        if (this instanceof Element element) {
            return element.array().origin();
        }
        return this instanceof Swizzle swizzle ? swizzle.vector().origin() : Optional.empty();
    }

    private static String spelling(Expr expr, int depth) {
        if (depth == 0) {
            return "…";
        }
        if (expr instanceof Name name && !name.variable().name().isEmpty()) {
            return name.variable().name();
        }
        if (expr instanceof Element element) {
            String index = element.index() instanceof Constant known
                    ? Long.toString(known.bits())
                    : spelling(element.index(), depth - 1);
            return spelling(element.array(), depth - 1) + "[" + index + "]";
        }
        if (expr instanceof Member member) {
            return spelling(member.struct(), depth - 1) + "." + member.field().name();
        }
        return expr instanceof Retype retype ? spelling(retype.operand(), depth - 1) : "…";
    }
}
