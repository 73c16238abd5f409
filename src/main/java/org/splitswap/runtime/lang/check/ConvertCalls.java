package org.splitswap.runtime.lang.check;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Formula;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Type;

/** OpenCL's {@code convert_T}, with its endings for saturation and rounding, and {@code as_T}. */
final class ConvertCalls {
    private static final Map<String, DoubleUnaryOperator> ROUNDINGS =
            Map.of("_rtz", x -> x, "_rte", Math::rint, "_rtp", Math::ceil, "_rtn", Math::floor);

    /** Beyond every whole type, so an infinity saturates like it. */
    private static final float HUGE = 0x1p64f;

    private ConvertCalls() {}

    static void addTo(Map<String, Builtins.Rule> rules) {
        for (Scalar to : EnumSet.complementOf(EnumSet.of(Scalar.BOOL))) {
            for (int components : new int[] {1, 2, 4}) {
                Type type = Type.of(to, components);
                rules.put("as_" + type, site -> reinterpret(site, type));
                rules.put(
                        "convert_" + type,
                        site -> Conversions.retype(Conversions.convert(operand(site, type), type), type, site.place()));
                if (to != Scalar.FLOAT) {
                    rules.put("convert_" + type + "_sat", site -> toWhole(site, type, true, x -> x));
                    ROUNDINGS.forEach((ending, rounding) -> {
                        rules.put("convert_" + type + ending, site -> toWhole(site, type, false, rounding));
                        rules.put("convert_" + type + "_sat" + ending, site -> toWhole(site, type, true, rounding));
                    });
                }
            }
        }
    }

    private static Expr operand(Builtins.Site site, Type type) {
        Expr value = site.requireCount(1).arguments().get(0);
        if (!value.type().isNumeric() || value.type().components() != type.components()) {
            throw site.unfit(0, type.components() == 1 ? "a number" : "a vector of " + type.components());
        }
        return value;
    }

    private static Expr toWhole(Builtins.Site site, Type type, boolean saturates, DoubleUnaryOperator rounding) {
        Expr value = operand(site, type);
        Scalar from = value.type().component();
        Scalar to = type.component();
        Formula formula = (a, b, c) -> {
            BigInteger whole = from == Scalar.FLOAT ? rounded(Scalar.real(a), rounding) : from.exact(a);
            return to.wrap((saturates ? to.nearest(whole) : whole).longValue());
        };
        return Conversions.compute(type, new Formula.Slow(formula), site.place(), value);
    }

    private static BigInteger rounded(float real, DoubleUnaryOperator rounding) {
        return Float.isNaN(real)
                ? BigInteger.ZERO
                : new BigDecimal(rounding.applyAsDouble(Math.max(-HUGE, Math.min(HUGE, real)))).toBigInteger();
    }

    private static Expr reinterpret(Builtins.Site site, Type type) {
        Expr value = site.requireCount(1).arguments().get(0);
        if (!value.type().isNumeric() || value.type().size() != type.size()) {
            throw site.unfit(0, "a number or vector of " + Counts.of(type.size(), "byte"));
        }
        if (value.type().components() != type.components()) {
            throw CodeFault.outsideSubset(
                    site.place(), "changing the number of components with as_" + type, "use shifts");
        }
        Scalar to = type.component();
        return value.type().component().signed() == to.signed()
                ? Conversions.retype(value, type, site.place())
                : Conversions.compute(type, (a, b, c) -> to.wrap(a), site.place(), value);
    }
}
