package org.splitswap.runtime.lang.check;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;

/** The types of the operators that reach into memory and vectors: {@code [] . -> * &}. */
public final class Accesses {
    private Accesses() {}

    public static Expr index(Expr base, Expr index, Place place) {
        if (base.type().isInteger() && Conversions.value(index).type() instanceof Type.Pointer) {
            return index(index, base, place);
        }
        Expr position = Conversions.integer(index, "an index");
        if (base instanceof Expr.Stored stored && base.type() instanceof Type.Array array) {
            return new Expr.Element(stored.declared().with(array.element()), base, position, place);
        }
        if (!(base.type() instanceof Type.Pointer)) {
            throw new CodeFault(
                    base.place(),
                    "expected an array or a pointer before '[', but " + Conversions.describe(base)
                            + (base.type() instanceof Type.Vector ? "; use .x, .y, .z or .w" : ""));
        }
        return target(Operators.step(base, position, 1, base.place()), place);
    }

    public static Expr target(Expr operand, Place place) {
        Expr pointer = Conversions.value(operand);
        if (!(pointer.type() instanceof Type.Pointer type)) {
            throw new CodeFault(place, "expected a pointer, but " + Conversions.describe(operand));
        }
        if (type.target().type().equals(Nothing.VOID)) {
            throw new CodeFault(place, "a void * does not say what it points to; cast it to another pointer first");
        }
        return new Expr.Target(type.target(), pointer, place);
    }

    public static Expr address(Expr operand, Place place) {
        if (!(operand instanceof Expr.Stored stored)) {
            throw new CodeFault(
                    place,
                    operand instanceof Expr.Swizzle
                            ? "a vector's component has no address; copy it into a variable"
                            : "expected a variable or an element after '&': this has no address");
        }
        if (operand instanceof Expr.Name name) {
            name.variable().markAddressed();
        }
        if (operand instanceof Expr.Literal literal) {
            literal.declare().variable().markAddressed();
        }
        return new Expr.Address(new Type.Pointer(stored.declared()), operand, place);
    }

    public static Expr member(Expr base, Token operator, Token name) {
        Place place = base.place().to(name.place());
        boolean pointer = base.type() instanceof Type.Pointer;
        if (name.text().matches("length|size")
                && Conversions.value(base).type() instanceof Type.Pointer to
                && !(to.target().type() instanceof Struct)) {
            throw name.fault("in C, %s does not know its length; keep that in a variable, or pass it as a parameter"
                    .formatted(base.called("an array")));
        }
        if (operator.is(".") ? pointer : base.type() instanceof Struct) {
            throw operator.fault("expected '%s', since %s".formatted(pointer ? "->" : ".", Conversions.describe(base)));
        }
        Expr whole = operator.is("->") ? target(base, base.place()) : base;
        if (whole.type() instanceof Type.Vector vector) {
            return swizzle(whole, vector, name, place);
        }
        if (!(whole.type() instanceof Struct struct)) {
            throw new CodeFault(place, Conversions.describe(whole) + ", which has no fields");
        }
        Struct.Field field = struct.field(name.text());
        if (field == null || struct.size() == 0) {
            throw name.fault("%s has no field '%s'%s"
                    .formatted(
                            struct,
                            name.text(),
                            Scopes.didYouMean(
                                    name.text(),
                                    struct.fields().stream()
                                            .map(Struct.Field::name)
                                            .toList())));
        }
        Qualified outer = whole instanceof Expr.Stored stored ? stored.declared() : Qualified.plain(struct);
        return new Expr.Member(
                new Qualified(
                        field.type(),
                        outer.space(),
                        outer.readOnly() || field.declared().readOnly()),
                whole,
                field,
                place);
    }

    private static Expr swizzle(Expr vector, Type.Vector type, Token name, Place place) {
        boolean four = type.components() == 4;
        String digits =
                switch (name.text()) {
                    case "lo" -> four ? "s01" : "s0";
                    case "hi" -> four ? "s23" : "s1";
                    case "even" -> four ? "s02" : "s0";
                    case "odd" -> four ? "s13" : "s1";
                    default -> name.text();
                };
        boolean numbered = digits.startsWith("s") || digits.startsWith("S");
        List<Integer> components = digits.chars()
                .skip(numbered ? 1 : 0)
                .mapToObj((numbered ? "0123" : "xyzw")::indexOf)
                .toList();
        if (components.isEmpty()
                || components.stream().anyMatch(component -> component < 0 || component >= type.components())) {
            throw name.fault("%s has no component '%s'; it has %s"
                    .formatted(
                            type.withArticle(),
                            name.text(),
                            four ? "x, y, z and w, or s0 to s3" : "x and y, or s0 and s1"));
        }
        if (components.size() == 3 || components.size() > 4) {
            throw CodeFault.outsideSubset(name.place(), "a vector of " + components.size(), "use vectors of 2 or 4");
        }
        return new Expr.Swizzle(Type.of(type.component(), components.size()), vector, components, place);
    }

    /** A vector literal, such as {@code (float4) (xy, 0, 1)}. */
    public static Expr gather(Type.Vector type, List<Expr> values, Place place) {
        if (values.size() == 1) {
            return Conversions.cast(values.get(0), type, place);
        }
        List<Expr> parts = new ArrayList<>();
        int count = 0;
        for (Expr value : values) {
            int components = value.type() instanceof Type.Vector part ? part.components() : 1;
            parts.add(Conversions.assigned(
                    value, Type.of(type.component(), components), "a part of " + type.withArticle()));
            count += components;
        }
        if (count != type.components()) {
            throw new CodeFault(
                    place, "%s has %s components, not %s".formatted(type.withArticle(), type.components(), count));
        }
        return new Expr.Gather(type, parts, place);
    }
}
