package org.splitswap.runtime.lang.check;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Formula;
import org.splitswap.runtime.lang.tree.Formulas;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Type;

/** The common maths, for scalars and vectors alike. Results are the same on every machine. */
final class Maths {
    private interface Real {
        double of(float x, float y, float z);
    }

    private interface Whole {
        Formula of(Scalar type);
    }

    private interface Exact {
        BigInteger of(BigInteger a, BigInteger b, Scalar type);
    }

    private final Map<String, Builtins.Rule> rules = new TreeMap<>();

    private Maths() {}

    static Map<String, Builtins.Rule> rules() {
        Maths maths = new Maths();
        maths.addReal();
        maths.addWhole();
        maths.addVector();
        ConvertCalls.addTo(maths.rules);
        return maths.rules;
    }

    private void addReal() {
        real("sqrt sqrtf native_sqrt half_sqrt", 1, (x, y, z) -> Math.sqrt(x));
        real("native_recip half_recip", 1, (x, y, z) -> 1 / x);
        real("rsqrt rsqrtf native_rsqrt half_rsqrt", 1, (x, y, z) -> 1 / Math.sqrt(x));
        slow("cbrt", 1, (x, y, z) -> StrictMath.cbrt(x));
        real("fabs fabsf", 1, (x, y, z) -> Math.abs(x));
        real("floor floorf", 1, (x, y, z) -> Math.floor(x));
        real("ceil ceilf", 1, (x, y, z) -> Math.ceil(x));
        real("trunc truncf", 1, (x, y, z) -> x < 0 ? Math.ceil(x) : Math.floor(x));
        real("round roundf", 1, (x, y, z) -> Math.copySign(Math.floor(Math.abs(x) + 0.5), x));
        real("rint", 1, (x, y, z) -> Math.rint(x));
        real("sign", 1, (x, y, z) -> Float.isNaN(x) ? 0 : Math.signum(x));
        slow("exp expf native_exp half_exp", 1, (x, y, z) -> StrictMath.exp(x));
        slow("exp2 exp2f native_exp2", 1, (x, y, z) -> StrictMath.pow(2, x));
        slow("exp10 native_exp10", 1, (x, y, z) -> StrictMath.pow(10, x));
        slow("expm1", 1, (x, y, z) -> StrictMath.expm1(x));
        slow("log1p", 1, (x, y, z) -> StrictMath.log1p(x));
        slow("log logf native_log half_log", 1, (x, y, z) -> StrictMath.log(x));
        slow("log2 log2f native_log2", 1, (x, y, z) -> StrictMath.log(x) / StrictMath.log(2));
        slow("log10 log10f native_log10", 1, (x, y, z) -> StrictMath.log10(x));
        slow("sin sinf native_sin half_sin", 1, (x, y, z) -> StrictMath.sin(x));
        slow("cos cosf native_cos half_cos", 1, (x, y, z) -> StrictMath.cos(x));
        slow("tan tanf native_tan", 1, (x, y, z) -> StrictMath.tan(x));
        slow("asin asinf", 1, (x, y, z) -> StrictMath.asin(x));
        slow("acos acosf", 1, (x, y, z) -> StrictMath.acos(x));
        slow("atan atanf", 1, (x, y, z) -> StrictMath.atan(x));
        slow("sinh", 1, (x, y, z) -> StrictMath.sinh(x));
        slow("cosh", 1, (x, y, z) -> StrictMath.cosh(x));
        slow("tanh tanhf", 1, (x, y, z) -> StrictMath.tanh(x));
        slow("sinpi", 1, (x, y, z) -> StrictMath.sin(Math.PI * x));
        slow("cospi", 1, (x, y, z) -> StrictMath.cos(Math.PI * x));
        slow("remainder", 2, (x, y, z) -> Math.IEEEremainder(x, y));
        real("radians", 1, (x, y, z) -> Math.toRadians(x));
        real("degrees", 1, (x, y, z) -> Math.toDegrees(x));
        slow("atan2 atan2f", 2, (x, y, z) -> StrictMath.atan2(x, y));
        slow("pow powf powr pown native_powr", 2, (x, y, z) -> StrictMath.pow(x, y));
        slow("hypot hypotf", 2, (x, y, z) -> StrictMath.hypot(x, y));
        slow("fmod fmodf", 2, (x, y, z) -> x % y);
        real("fmin fminf", 2, (x, y, z) -> y < x || Float.isNaN(x) ? y : x);
        real("fmax fmaxf", 2, (x, y, z) -> y > x || Float.isNaN(x) ? y : x);
        real("copysign", 2, (x, y, z) -> Math.copySign(x, y));
        real("fdim", 2, (x, y, z) -> Math.max(x - y, 0));
        real("native_divide half_divide", 2, (x, y, z) -> x / y);
        real("step", 2, (edge, x, z) -> x < edge ? 0 : 1);
        real("fma fmaf", 3, (x, y, z) -> Math.fma(x, y, z));
        real("mad", 3, (x, y, z) -> x * y + z);
        real("mix", 3, (x, y, share) -> x + (y - x) * share);
        real("smoothstep", 3, (low, high, x) -> {
            float share = Math.min(Math.max((x - low) / (high - low), 0), 1);
            return share * share * (3 - 2 * share);
        });
        test("signbit", value -> Scalar.bits(value) < 0);
        test("isnan", value -> Float.isNaN(value));
        test("isinf", value -> Float.isInfinite(value));
        test("isfinite", Float::isFinite);
    }

    private void addWhole() {
        numeric("min", 2, true, type -> pick(Formulas.of("<", type)));
        numeric("max", 2, true, type -> pick(Formulas.of(">", type)));
        numeric("clamp", 3, true, type -> {
            Formula min = pick(Formulas.of("<", type));
            Formula max = pick(Formulas.of(">", type));
            return (x, low, high) -> min.apply(max.apply(x, low, 0), high, 0);
        });
        numeric("mul24", 2, false, type -> Formulas.of("*", type));
        numeric("mad24", 3, false, type -> (a, b, c) -> type.wrap(a * b + c));
        numeric(
                "popcount",
                1,
                false,
                type -> (a, b, c) -> Long.bitCount(unsigned(type).wrap(a)));
        numeric(
                "clz",
                1,
                false,
                type -> (a, b, c) ->
                        Long.numberOfLeadingZeros(unsigned(type).wrap(a)) - Long.SIZE + type.size() * Byte.SIZE);
        numeric("bitselect", 3, true, type -> (a, b, c) -> (a & ~c) | (b & c));
        numeric("rotate", 2, false, type -> (a, b, c) -> {
            int bits = type.size() * Byte.SIZE;
            int count = (int) b & (bits - 1);
            return type.wrap(a << count | unsigned(type).wrap(a) >>> (bits - count));
        });
        exact("hadd", (a, b, type) -> a.add(b).shiftRight(1));
        exact("mul_hi", (a, b, type) -> a.multiply(b).shiftRight(type.size() * Byte.SIZE));
        exact("add_sat", (a, b, type) -> type.nearest(a.add(b)));
        exact("sub_sat", (a, b, type) -> type.nearest(a.subtract(b)));
        rules.put("abs_diff", site -> {
            Type type = typeOf(site.requireCount(2), false);
            Scalar to = unsigned(type.component());
            Formula less = Formulas.of("<", type.component());
            return apply(
                    site,
                    type,
                    Type.of(to, type.components()),
                    (a, b, c) -> to.wrap(less.apply(a, b, 0) != 0 ? b - a : a - b));
        });
        rules.put("abs", site -> {
            Type type = typeOf(site.requireCount(1), false);
            Scalar from = type.component();
            // OpenCL's result is unsigned, and that of C's library is not.
            Scalar to = site.scopes().dialect().kernels() ? unsigned(from) : from;
            return apply(
                    site, type, Type.of(to, type.components()), (a, b, c) -> to.wrap(from.signed() ? Math.abs(a) : a));
        });
    }

    private void addVector() {
        rules.put(
                "dot",
                site -> sum(apply(site.requireCount(2), realOf(site), realOf(site), Formulas.of("*", Scalar.FLOAT))));
        rules.put("length", site -> length(site.requireCount(1).argument(0, realOf(site))));
        rules.put(
                "distance",
                site -> length(
                        apply(site.requireCount(2), realOf(site), realOf(site), Formulas.of("-", Scalar.FLOAT))));
        rules.put("normalize", site -> {
            Type type = realOf(site.requireCount(1));
            Expr kept = new Expr.Name(site.scopes().temporary(type, site.place()), site.place());
            Formula scaled = (a, b, c) -> Scalar.real(b) == 0 ? a : Scalar.bits(Scalar.real(a) / Scalar.real(b));
            return Operators.sequence(
                    Operators.assign(kept, site.argument(0, type)),
                    Conversions.compute(type, scaled, site.place(), kept, length(kept)));
        });
        for (String name : List.of("length", "distance", "normalize")) {
            rules.put("fast_" + name, rules.get(name));
        }
        for (String name : List.of("any", "all")) {
            rules.put(name, site -> {
                Type type = typeOf(site.requireCount(1), false);
                Expr truths = apply(
                        site,
                        type,
                        Type.of(Scalar.INT, type.components()),
                        (a, b, c) -> Operators.truthOfComponent(a, type) ? 1 : 0);
                return new Expr.Reduce(
                        Scalar.INT, Formulas.of(name.equals("any") ? "|" : "&", Scalar.INT), truths, site.place());
            });
        }
        rules.put("select", site -> {
            Type type = typeOf(
                    new Builtins.Site(
                            "select", site.requireCount(3).arguments().subList(0, 2), site.place(), site.scopes()),
                    true);
            Expr test = site.arguments().get(2);
            if (!test.type().isNumeric()
                    || test.type().component() == Scalar.FLOAT
                    || test.type().components() != type.components()) {
                throw site.unfit(2, Operators.truthOf(type).withArticle());
            }
            Formula formula = type instanceof Scalar
                    ? (a, b, c) -> c != 0 ? b : a
                    : (a, b, c) -> Operators.truthOfComponent(c, test.type()) ? b : a;
            return Conversions.compute(
                    type, formula, site.place(), site.argument(0, type), site.argument(1, type), test);
        });
    }

    /** For whole numbers, where the way to the result does not fit in their type. */
    private void exact(String name, Exact function) {
        numeric(
                name,
                2,
                false,
                type -> new Formula.Slow((a, b, c) -> type.wrap(
                        function.of(type.exact(a), type.exact(b), type).longValue())));
    }

    private void real(String names, int count, Real function) {
        add(names, count, formulaOf(function));
    }

    private void slow(String names, int count, Real function) {
        add(names, count, new Formula.Slow(formulaOf(function)));
    }

    private static Formula formulaOf(Real function) {
        return (a, b, c) -> Scalar.bits((float) function.of(Scalar.real(a), Scalar.real(b), Scalar.real(c)));
    }

    private void add(String names, int count, Formula formula) {
        for (String name : names.split(" ", -1)) {
            rules.put(name, site -> apply(site.requireCount(count), realOf(site), realOf(site), formula));
        }
    }

    private void test(String name, Predicate<Float> test) {
        rules.put(name, site -> {
            Type type = realOf(site.requireCount(1));
            int truth = type instanceof Scalar ? 1 : -1;
            return apply(site, type, Operators.truthOf(type), (a, b, c) -> test.test(Scalar.real(a)) ? truth : 0);
        });
    }

    private void numeric(String name, int count, boolean floatsToo, Whole formula) {
        rules.put(name, site -> {
            Type type = typeOf(site.requireCount(count), floatsToo);
            return apply(site, type, type, formula.of(type.component()));
        });
    }

    private static Formula pick(Formula better) {
        return (a, b, c) -> better.apply(b, a, 0) != 0 ? b : a;
    }

    private static Scalar unsigned(Scalar type) {
        return Scalar.whole(type.size(), false);
    }

    private static Expr apply(Builtins.Site site, Type operands, Type result, Formula formula) {
        return Conversions.compute(
                result,
                formula,
                site.place(),
                IntStream.range(0, site.arguments().size())
                        .mapToObj(i -> site.argument(i, operands))
                        .toArray(Expr[]::new));
    }

    private static Expr sum(Expr vector) {
        return new Expr.Reduce(Scalar.FLOAT, Formulas.of("+", Scalar.FLOAT), vector, vector.place());
    }

    private static Expr length(Expr vector) {
        Expr squares = Conversions.compute(
                vector.type(), (a, b, c) -> Scalar.bits(Scalar.real(a) * Scalar.real(a)), vector.place(), vector);
        return Conversions.compute(
                Scalar.FLOAT,
                (a, b, c) -> Scalar.bits((float) Math.sqrt(Scalar.real(a))),
                vector.place(),
                sum(squares));
    }

    private static Type realOf(Builtins.Site site) {
        return Type.of(Scalar.FLOAT, typeOf(site, true).components());
    }

    /** The type that all the arguments are brought to. */
    private static Type typeOf(Builtins.Site site, boolean floatsToo) {
        Expr widest = site.arguments().get(0);
        for (int i = 0; i < site.arguments().size(); i++) {
            Expr argument = site.arguments().get(i);
            if (!argument.type().isNumeric() || (!floatsToo && argument.type().component() == Scalar.FLOAT)) {
                throw site.unfit(
                        i,
                        floatsToo
                                ? "a number"
                                : site.name().equals("abs") ? "a whole number (fabs takes a float)" : "a whole number");
            }
            if (!argument.type().equals(widest.type())) {
                widest = new Expr.Old(Operators.common(widest, argument, site.place()), site.place());
            }
        }
        return widest.type();
    }
}
