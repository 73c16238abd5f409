package org.splitswap.runtime.lang.check;

import java.util.Collections;
import java.util.List;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Formula;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;

/** C's conversions: those that happen by themselves, and casts. */
public final class Conversions {
    private Conversions() {}

    /** An expression as an operand: an array becomes a pointer to its first element, and a known constant its value. */
    public static Expr value(Expr expr) {
        if (expr.type().equals(Nothing.VOID)) {
            String name = expr instanceof Expr.Call call
                    ? call.function().name()
                    : expr instanceof Expr.ExternalCall call ? call.function().name() : "";
            throw new CodeFault(
                    expr.place(),
                    "expected a value, but " + (name.isEmpty() ? "this has none" : "'" + name + "' returns nothing"));
        }
        if (expr instanceof Expr.Stored stored && expr.type() instanceof Type.Array array) {
            return new Expr.Address(new Type.Pointer(stored.declared().with(array.element())), expr, expr.place());
        }
        if (expr.type() instanceof Struct && expr.type().size() == 0) {
            throw new CodeFault(expr.place(), "the fields of " + expr.type() + " are not known here");
        }
        Expr.Constant known = expr instanceof Expr.Name name ? name.variable().constant() : null;
        return known == null ? expr : new Expr.Constant(known.type(), known.bits(), expr.place());
    }

    /** Something that is 0 exactly when the expression is false. */
    public static Expr condition(Expr expr) {
        Expr value = value(expr);
        if (value.type() instanceof Struct || value.type() instanceof Type.Vector) {
            throw new CodeFault(
                    expr.place(),
                    "expected a condition, but this is " + value.type().withArticle()
                            + (value.type() instanceof Struct ? "" : "; test it with any() or all()"));
        }
        return value.type() == Scalar.FLOAT ? convert(value, Scalar.BOOL) : value;
    }

    public static Expr integer(Expr expr, String what) {
        Expr value = value(expr);
        if (!value.type().isInteger()) {
            throw new CodeFault(expr.place(), "%s must be a whole number, but %s".formatted(what, describe(expr)));
        }
        return value;
    }

    public static long constant(Expr expr, String what) {
        if (integer(expr, what) instanceof Expr.Constant known) {
            return known.bits();
        }
        throw new CodeFault(expr.place(), what + " must be a constant, such as a number or a macro");
    }

    /** Converts as {@code =} does. The destination is named for the message, as in "'x'". */
    public static Expr assigned(Expr expr, Type to, String destination) {
        Expr value = value(expr);
        if (!fits(value, to)) {
            throw new CodeFault(
                    expr.place(),
                    "%s needs %s, but %s%s".formatted(destination, to.withArticle(), describe(expr), advice(expr, to)));
        }
        return convert(value, to);
    }

    static String describe(Expr expr) {
        return expr.called("this") + " is "
                + (expr.type() instanceof Type.Array array
                        ? "an array of " + array.element()
                        : expr.type().withArticle());
    }

    static String advice(Expr expr, Type to) {
        Type from = expr.type();
        if (from instanceof Type.Array array && array.element().equals(to)) {
            return "; pick one element, as in " + expr.spelling() + "[0]";
        }
        if (to instanceof Type.Pointer pointer && pointer.target().type().equals(from) && expr instanceof Expr.Stored) {
            return "; pass an array, or take the address with &";
        }
        if (to instanceof Type.Pointer pointer
                && value(expr).type() instanceof Type.Pointer given
                && pointer.target().space() != given.target().space()) {
            return pointer.target().space() == Space.PRIVATE
                    ? "; a pointer must say which memory it points to, so write %s before its type"
                            .formatted(given.target().space())
                    : "; one points to %s memory and the other to %s memory"
                            .formatted(pointer.target().space(), given.target().space());
        }
        if (to instanceof Type.Handle && from.isInteger()) {
            return "; 0 is the only number that can stand for one";
        }
        boolean vectors =
                from instanceof Type.Vector && to instanceof Type.Vector && from.components() == to.components();
        return vectors ? "; use convert_" + to + "()" : "";
    }

    static boolean fits(Expr value, Type to) {
        Type from = value.type();
        if (from.equals(to) || (from instanceof Scalar && to.isNumeric())) {
            return true;
        }
        if (to instanceof Type.Handle || to instanceof Type.Pointer) {
            if (isNull(value)) {
                return true;
            }
        }
        if (to instanceof Type.Pointer wanted && from instanceof Type.Pointer given) {
            Qualified a = given.target();
            Qualified b = wanted.target();
            boolean alike = a.type().equals(b.type())
                    || a.type().equals(Nothing.VOID)
                    || b.type().equals(Nothing.VOID)
                    || differOnlyInSign(a.type(), b.type());
            return alike && a.space() == b.space() && (b.readOnly() || !a.readOnly());
        }
        return to == Scalar.BOOL && (from instanceof Type.Pointer || from instanceof Type.Handle);
    }

    private static boolean differOnlyInSign(Type a, Type b) {
        return a.isInteger() && b.isInteger() && a.size() == b.size();
    }

    static boolean isNull(Expr value) {
        return value instanceof Expr.Constant known
                && known.bits() == 0
                && (known.type().isInteger()
                        || (known.type() instanceof Type.Pointer pointer
                                && pointer.target().type().equals(Nothing.VOID)));
    }

    public static Expr cast(Expr expr, Type to, Place place) {
        if (to.equals(Nothing.VOID)) {
            return new Expr.Retype(to, expr, place);
        }
        Expr value = value(expr);
        Type from = value.type();
        if (fits(value, to)
                || (from instanceof Type.Pointer a
                        && to instanceof Type.Pointer b
                        && a.target().space() == b.target().space())) {
            Expr converted = convert(value, to);
            return retype(converted, to, place);
        }
        if (from instanceof Type.Handle || to instanceof Type.Handle) {
            Type handle = from instanceof Type.Handle ? from : to;
            throw new CodeFault(
                    place,
                    "%s cannot be cast to %s: %s can only be copied, compared and passed on"
                            .formatted(from.withArticle(), to, handle.withArticle()));
        }
        if ((from instanceof Type.Pointer && to.isInteger()) || (from.isInteger() && to instanceof Type.Pointer)) {
            throw CodeFault.outsideSubset(place, "a cast between a pointer and a number", "use an index instead");
        }
        throw new CodeFault(place, "%s cannot be cast to %s%s".formatted(from.withArticle(), to, advice(value, to)));
    }

    /** Converts a value without asking whether C allows it. */
    static Expr convert(Expr value, Type to) {
        Type from = value.type();
        if (from.equals(to)) {
            return value;
        }
        if (to.components() > from.components()) {
            return new Expr.Swizzle(
                    to, convert(value, to.component()), Collections.nCopies(to.components(), 0), value.place());
        }
        if (!to.isNumeric() || from.component().fitsIn(to.component())) {
            return retype(value, to, value.place());
        }
        return compute(to, from.component().conversionTo(to.component()), value.place(), value);
    }

    static Expr retype(Expr value, Type to, Place place) {
        return value instanceof Expr.Constant known
                ? new Expr.Constant(to, known.bits(), place)
                : new Expr.Retype(to, value, place);
    }

    /** Works the formula out at once if all its operands are constants. */
    static Expr compute(Type type, Formula formula, Place place, Expr... operands) {
        long[] bits = new long[3];
        for (int i = 0; i < operands.length; i++) {
            if (!(operands[i] instanceof Expr.Constant known)) {
                return new Expr.Compute(type, formula, List.of(operands), place);
            }
            bits[i] = known.bits();
        }
        return new Expr.Constant(type, formula.apply(bits[0], bits[1], bits[2]), place);
    }
}
