package org.splitswap.runtime.lang.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Symbol;
import org.splitswap.runtime.lang.tree.Type;

/** The types and constants that need no declaration: OpenCL's, and those of the standard headers that a first course uses. */
public final class Predefined {
    private Predefined() {}

    public static Map<String, Symbol> symbols(Dialect dialect) {
        Map<String, Symbol> symbols = new LinkedHashMap<>();
        dialect.handles().forEach(handle -> symbols.put(handle.name(), typedef(handle)));
        dialect.library().forEach(function -> symbols.put(function.name(), function));
        for (Scalar scalar : Scalar.values()) {
            symbols.put(scalar.toString(), typedef(scalar));
            if (scalar != Scalar.BOOL) {
                symbols.put(scalar + "2", typedef(Type.of(scalar, 2)));
                symbols.put(scalar + "4", typedef(Type.of(scalar, 4)));
            }
            if (scalar != Scalar.BOOL && scalar != Scalar.FLOAT) {
                addWholeNumber(symbols, scalar);
            }
        }
        symbols.put("size_t", typedef(Scalar.ULONG));
        symbols.put("ptrdiff_t", typedef(Scalar.LONG));
        symbols.put("intptr_t", typedef(Scalar.LONG));
        symbols.put("uintptr_t", typedef(Scalar.ULONG));
        symbols.put("true", constant(Scalar.INT, 1));
        symbols.put("false", constant(Scalar.INT, 0));
        symbols.put("NULL", constant(new Type.Pointer(Qualified.plain(Nothing.VOID)), 0));
        symbols.put("FLT_MAX", real(Float.MAX_VALUE));
        symbols.put("MAXFLOAT", real(Float.MAX_VALUE));
        symbols.put("FLT_MIN", real(Float.MIN_NORMAL));
        symbols.put("FLT_EPSILON", real(Math.ulp(1f)));
        symbols.put("INFINITY", real(Float.POSITIVE_INFINITY));
        symbols.put("NAN", real(Float.NaN));
        symbols.put("HUGE_VALF", real(Float.POSITIVE_INFINITY));
        symbols.put("CHAR_BIT", constant(Scalar.INT, Byte.SIZE));
        Map.ofEntries(
                        Map.entry("M_PI", Math.PI),
                        Map.entry("M_PI_2", Math.PI / 2),
                        Map.entry("M_PI_4", Math.PI / 4),
                        Map.entry("M_1_PI", 1 / Math.PI),
                        Map.entry("M_2_PI", 2 / Math.PI),
                        Map.entry("M_2_SQRTPI", 2 / Math.sqrt(Math.PI)),
                        Map.entry("M_E", Math.E),
                        Map.entry("M_LN2", Math.log(2)),
                        Map.entry("M_LN10", Math.log(10)),
                        Map.entry("M_LOG2E", 1 / Math.log(2)),
                        Map.entry("M_LOG10E", 1 / Math.log(10)),
                        Map.entry("M_SQRT2", Math.sqrt(2)),
                        Map.entry("M_SQRT1_2", Math.sqrt(0.5)))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(entry -> {
                    String name = entry.getKey();
                    symbols.put(name, real(entry.getValue().floatValue()));
                    symbols.put(name + "_F", real(entry.getValue().floatValue()));
                });
        if (dialect.kernels()) {
            symbols.put("CLK_LOCAL_MEM_FENCE", constant(Scalar.INT, 1));
            symbols.put("CLK_GLOBAL_MEM_FENCE", constant(Scalar.INT, 2));
        }
        return symbols;
    }

    /** Such as {@code uint32_t}, {@code UINT_MAX} and {@code UINT32_MAX}. */
    private static void addWholeNumber(Map<String, Symbol> symbols, Scalar type) {
        int bits = type.size() * Byte.SIZE;
        String sized = (type.signed() ? "int" : "uint") + bits;
        symbols.put(sized + "_t", typedef(type));
        long most = -1L >>> (Long.SIZE - bits + (type.signed() ? 1 : 0));
        for (String name : List.of(sized.toUpperCase(Locale.ROOT), type.name().replace("SHORT", "SHRT"))) {
            symbols.put(name + "_MAX", constant(type.promoted(), most));
            if (type.signed()) {
                symbols.put(name + "_MIN", constant(type.promoted(), -most - 1));
            }
        }
    }

    private static Symbol typedef(Type type) {
        return new Symbol.Typedef(Qualified.plain(type));
    }

    private static Symbol constant(Type type, long bits) {
        return new Expr.Constant(type, bits, Place.START);
    }

    private static Symbol real(float value) {
        return constant(Scalar.FLOAT, Scalar.bits(value));
    }
}
