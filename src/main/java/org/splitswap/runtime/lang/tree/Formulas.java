package org.splitswap.runtime.lang.tree;

/** C's binary operators. Whole numbers wrap round, and a shift uses only the low bits of its count, as in OpenCL. */
public final class Formulas {
    private Formulas() {}

    /** For operands of the given type. A comparison gives 1 or 0. A divisor of 0 is caught before it comes here. */
    public static Formula of(String operator, Scalar type) {
        if (type == Scalar.FLOAT) {
            return real(operator);
        }
        int countMask = type.size() * Byte.SIZE - 1;
        long flip = type == Scalar.ULONG ? Long.MIN_VALUE : 0; // turns the unsigned order into the signed one
        return switch (operator) {
            case "+" -> (a, b, c) -> type.wrap(a + b);
            case "-" -> (a, b, c) -> type.wrap(a - b);
            case "*" -> (a, b, c) -> type.wrap(a * b);
            case "/" -> (a, b, c) -> b == 0 ? 0 : flip != 0 ? Long.divideUnsigned(a, b) : type.wrap(a / b);
            case "%" -> (a, b, c) -> b == 0 ? 0 : flip != 0 ? Long.remainderUnsigned(a, b) : a % b;
            case "&" -> (a, b, c) -> a & b;
            case "|" -> (a, b, c) -> a | b;
            case "^" -> (a, b, c) -> a ^ b;
            case "<<" -> (a, b, c) -> type.wrap(a << (b & countMask));
            case ">>" -> type.signed() ? (a, b, c) -> a >> (b & countMask) : (a, b, c) -> a >>> (b & countMask);
            case "==" -> (a, b, c) -> a == b ? 1 : 0;
            case "!=" -> (a, b, c) -> a != b ? 1 : 0;
            case "<" -> (a, b, c) -> (a ^ flip) < (b ^ flip) ? 1 : 0;
            case "<=" -> (a, b, c) -> (a ^ flip) <= (b ^ flip) ? 1 : 0;
            case ">" -> (a, b, c) -> (a ^ flip) > (b ^ flip) ? 1 : 0;
            case ">=" -> (a, b, c) -> (a ^ flip) >= (b ^ flip) ? 1 : 0;
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static Formula real(String operator) {
        return switch (operator) {
            case "+" -> (a, b, c) -> Scalar.bits(Scalar.real(a) + Scalar.real(b));
            case "-" -> (a, b, c) -> Scalar.bits(Scalar.real(a) - Scalar.real(b));
            case "*" -> (a, b, c) -> Scalar.bits(Scalar.real(a) * Scalar.real(b));
            case "/" -> (a, b, c) -> Scalar.bits(Scalar.real(a) / Scalar.real(b));
            case "==" -> (a, b, c) -> Scalar.real(a) == Scalar.real(b) ? 1 : 0;
            case "!=" -> (a, b, c) -> Scalar.real(a) != Scalar.real(b) ? 1 : 0;
            case "<" -> (a, b, c) -> Scalar.real(a) < Scalar.real(b) ? 1 : 0;
            case "<=" -> (a, b, c) -> Scalar.real(a) <= Scalar.real(b) ? 1 : 0;
            case ">" -> (a, b, c) -> Scalar.real(a) > Scalar.real(b) ? 1 : 0;
            case ">=" -> (a, b, c) -> Scalar.real(a) >= Scalar.real(b) ? 1 : 0;
            default -> throw new IllegalArgumentException(operator);
        };
    }
}
