package org.splitswap.runtime.lang.check;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Formula;
import org.splitswap.runtime.lang.tree.Formulas;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;

/** The types of C's operators. */
public final class Operators {
    private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");
    private static final Set<String> FOR_WHOLE_NUMBERS = Set.of("%", "&", "|", "^", "<<", ">>");

    private Operators() {}

    public static Expr unary(Token operator, Expr operand) {
        Place place = operator.place().to(operand.place());
        Expr value = Conversions.value(operand);
        Type type = value.type() instanceof Scalar scalar ? scalar.promoted() : value.type();
        if (operator.is("!")) {
            Expr tested = type instanceof Type.Vector ? value : Conversions.condition(value);
            return binary("==", tested, new Expr.Constant(Scalar.INT, 0, place), place);
        }
        Scalar component = type.component();
        if (!type.isNumeric() || (operator.is("~") && component == Scalar.FLOAT)) {
            throw unfit(operator.text(), operand, place);
        }
        Formula formula =
                switch (operator.text()) {
                    case "-" ->
                        component == Scalar.FLOAT
                                ? (a, b, c) -> Scalar.bits(-Scalar.real(a))
                                : (a, b, c) -> component.wrap(-a);
                    case "~" -> (a, b, c) -> component.wrap(~a);
                    default -> (a, b, c) -> a;
                };
        return Conversions.compute(type, formula, place, value);
    }

    public static Expr binary(String operator, Expr first, Expr second, Place place) {
        Expr left = Conversions.value(first);
        Expr right = Conversions.value(second);
        if (operator.equals("&&") || operator.equals("||")) {
            return logical(operator.equals("&&"), left, right, place);
        }
        if (!left.type().isNumeric() || !right.type().isNumeric()) {
            return ofPointersOrHandles(operator, left, right, place);
        }
        for (Expr operand : List.of(left, right)) {
            if (FOR_WHOLE_NUMBERS.contains(operator) && operand.type().component() == Scalar.FLOAT) {
                throw unfit(operator, operand, place);
            }
        }
        boolean shift = operator.equals("<<") || operator.equals(">>");
        Type type = shift && left.type() instanceof Scalar scalar && right.type() instanceof Scalar
                ? scalar.promoted()
                : common(left, right, place);
        left = Conversions.convert(left, type);
        right = Conversions.convert(right, type);
        boolean divides = (operator.equals("/") || operator.equals("%")) && type.component() != Scalar.FLOAT;
        if (divides && !(right instanceof Expr.Constant known && known.bits() != 0)) {
            right = new Expr.Divisor(type, right, right.place());
        }
        Formula formula = Formulas.of(operator, type.component());
        if (!COMPARISONS.contains(operator)) {
            return Conversions.compute(type, formula, place, left, right);
        }
        return type instanceof Scalar
                ? Conversions.compute(Scalar.INT, formula, place, left, right)
                : Conversions.compute(truthOf(type), (a, b, c) -> -formula.apply(a, b, c), place, left, right);
    }

    /** The type of a comparison of vectors, whose components are -1 for true. */
    static Type truthOf(Type vector) {
        return Type.of(Scalar.whole(vector.component().size(), true), vector.components());
    }

    /** The type in which two numbers or vectors are combined. */
    static Type common(Expr left, Expr right, Place place) {
        Type a = left.type();
        Type b = right.type();
        if (a instanceof Scalar first && b instanceof Scalar second) {
            return first.commonWith(second);
        }
        Type vector = a instanceof Type.Vector ? a : b;
        Type other = a instanceof Type.Vector ? b : a;
        if (other.equals(vector) || other.isInteger() || other == vector.component()) {
            return vector;
        }
        throw new CodeFault(
                place,
                "%s cannot be combined with %s; convert one of them first".formatted(a.withArticle(), b.withArticle()));
    }

    private static Expr logical(boolean and, Expr left, Expr right, Place place) {
        Expr zero = new Expr.Constant(Scalar.INT, 0, place);
        if (left.type() instanceof Type.Vector || right.type() instanceof Type.Vector) {
            Type type = common(left, right, place);
            for (Expr operand : List.of(left, right)) {
                if (!operand.type().isNumeric()) {
                    throw unfit(and ? "&&" : "||", operand, place);
                }
            }
            return binary(
                    and ? "&" : "|",
                    binary("!=", Conversions.convert(left, type), zero, place),
                    binary("!=", Conversions.convert(right, type), zero, place),
                    place);
        }
        Expr truth = binary("!=", Conversions.condition(right), zero, place);
        return and
                ? choice(left, truth, zero, place)
                : choice(left, new Expr.Constant(Scalar.INT, 1, place), truth, place);
    }

    private static Expr ofPointersOrHandles(String operator, Expr left, Expr right, Place place) {
        boolean pointers = left.type() instanceof Type.Pointer && right.type() instanceof Type.Pointer;
        if (operator.equals("==") || operator.equals("!=") || (pointers && COMPARISONS.contains(operator))) {
            if (left.type() instanceof Struct || shared(left, right).isEmpty()) {
                throw new CodeFault(
                        place,
                        "%s cannot be compared with %s"
                                .formatted(
                                        left.type().withArticle(), right.type().withArticle()));
            }
            return Conversions.compute(Scalar.INT, Formulas.of(operator, Scalar.LONG), place, left, right);
        }
        if (operator.equals("+")
                && right.type() instanceof Type.Pointer
                && left.type().isInteger()) {
            return step(right, left, 1, place);
        }
        if ((operator.equals("+") || operator.equals("-"))
                && left.type() instanceof Type.Pointer
                && right.type().isInteger()) {
            return step(left, right, operator.equals("+") ? 1 : -1, place);
        }
        if (operator.equals("-") && pointers && shared(left, right).isPresent()) {
            int size = elementSize(left);
            return Conversions.compute(Scalar.LONG, (a, b, c) -> (a - b) / size, place, left, right);
        }
        throw unfit(
                operator,
                left.type().isNumeric() || (left.type() instanceof Type.Pointer && "+-".contains(operator))
                        ? right
                        : left,
                place);
    }

    /** The type of the one that the other converts to, where they are not both numbers. */
    private static Optional<Type> shared(Expr left, Expr right) {
        if (!left.type().isNumeric() && !Conversions.isNull(left) && Conversions.fits(right, left.type())) {
            return Optional.of(left.type());
        }
        if (!right.type().isNumeric() && Conversions.fits(left, right.type())) {
            return Optional.of(right.type());
        }
        return Conversions.isNull(left) && Conversions.isNull(right) ? Optional.of(left.type()) : Optional.empty();
    }

    static Expr step(Expr pointer, Expr elements, int direction, Place place) {
        int bytes = direction * elementSize(pointer);
        return new Expr.Compute(
                pointer.type(), (a, b, c) -> Pointers.plus(a, b, bytes), List.of(pointer, elements), place);
    }

    private static int elementSize(Expr pointer) {
        Type element = ((Type.Pointer) pointer.type()).target().type();
        if (element.size() == 0) {
            throw new CodeFault(
                    pointer.place(),
                    "this points to %s, whose size is not known; cast it to another pointer first".formatted(element));
        }
        return element.size();
    }

    private static CodeFault unfit(String operator, Expr operand, Place place) {
        Type type = operand.type();
        String advice = type instanceof Type.Handle
                ? ", which can only be copied, compared with == and != and passed on"
                : operator.equals("%") && type.component() == Scalar.FLOAT ? "; use fmod()" : "";
        return new CodeFault(
                place,
                "'%s' cannot be used here: %s%s"
                        .formatted(operator, Conversions.describe(operand).replaceFirst("^this", "one side"), advice));
    }

    public static Expr choice(Expr test, Expr first, Expr second, Place place) {
        boolean nothing = first.type().equals(Nothing.VOID) && second.type().equals(Nothing.VOID);
        Expr then = nothing ? first : Conversions.value(first);
        Expr otherwise = nothing ? second : Conversions.value(second);
        Type type = then.type().isNumeric() && otherwise.type().isNumeric()
                ? common(then, otherwise, place)
                : shared(then, otherwise)
                        .orElseThrow(() -> new CodeFault(
                                place,
                                "the two sides of ':' must be alike, but they are %s and %s"
                                        .formatted(
                                                first.type().withArticle(),
                                                second.type().withArticle())));
        if (test.type() instanceof Type.Vector mask
                && type.isNumeric()
                && (type instanceof Scalar || type.components() == mask.components())) {
            Type vector = Type.of(type.component(), mask.components());
            return Conversions.compute(
                    vector,
                    (a, b, c) -> truthOfComponent(c, mask) ? a : b,
                    place,
                    Conversions.convert(then, vector),
                    Conversions.convert(otherwise, vector),
                    test);
        }
        Expr condition = Conversions.condition(test);
        then = Conversions.convert(then, type);
        otherwise = Conversions.convert(otherwise, type);
        if (condition instanceof Expr.Constant known
                && (known.bits() != 0 ? then : otherwise) instanceof Expr.Constant taken) {
            return Conversions.retype(taken, type, place);
        }
        return new Expr.Choice(type, condition, then, otherwise, place);
    }

    /** OpenCL looks only at the top bit. */
    static boolean truthOfComponent(long bits, Type vector) {
        return (bits >> (vector.component().size() * Byte.SIZE - 1) & 1) != 0;
    }

    public static Expr sequence(Expr first, Expr second) {
        Expr last = second.type().equals(Nothing.VOID) ? second : Conversions.value(second);
        return new Expr.Sequence(last.type(), first, last, first.place().to(second.place()));
    }

    public static Expr assign(Expr target, Expr value) {
        requireWritable(target);
        return new Expr.Assign(
                target.type(),
                target,
                Conversions.assigned(value, target.type(), target.called("the left side")),
                target.place().to(value.place()));
    }

    /** {@code target += operand} and the like, with the operator before the equals sign. */
    public static Expr update(String operator, Expr target, Expr operand, boolean givesOld, Place place) {
        requireWritable(target);
        if (target.type() instanceof Type.Handle || target.type() instanceof Struct) {
            throw unfit(operator, target, place);
        }
        Expr value = binary(operator, new Expr.Old(target.type(), target.place()), operand, place);
        return new Expr.Update(
                target.type(),
                target,
                Conversions.assigned(value, target.type(), target.called("the left side")),
                givesOld,
                place);
    }

    private static void requireWritable(Expr target) {
        Expr whole = target;
        boolean temporary = false;
        while (whole instanceof Expr.Swizzle swizzle && !temporary) {
            temporary = Set.copyOf(swizzle.components()).size()
                    < swizzle.components().size();
            whole = swizzle.vector();
        }
        if (temporary) {
            throw new CodeFault(target.place(), "this names a component twice, so it cannot be changed");
        }
        if (!(whole instanceof Expr.Stored stored)) {
            throw new CodeFault(
                    target.place(),
                    "expected a variable or an element to change, but this is only a value"
                            + (target instanceof Expr.Constant ? " that is fixed" : "; to compare, write =="));
        }
        if (stored.declared().readOnly()) {
            throw new CodeFault(
                    target.place(),
                    whole.called(whole.origin()
                                    .map(pointer -> "what " + pointer.called("this") + " points to")
                                    .orElse("this"))
                            + " is const, so it cannot be changed");
        }
        if (target.type() instanceof Type.Array) {
            throw new CodeFault(
                    target.place(), target.called("this") + " is an array, which is changed one element at a time");
        }
        if (target.type().size() == 0) {
            throw new CodeFault(target.place(), "the size of " + target.type() + " is not known here");
        }
    }
}
