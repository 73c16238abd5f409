package org.splitswap.runtime.lang.check;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Formula;
import org.splitswap.runtime.lang.tree.Formulas;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.WorkItemQuery;

/** OpenCL's built-in functions. A host loop has only the maths. */
public final class Builtins {
    /** A call that is being checked. Its arguments are values already. */
    record Site(String name, List<Expr> arguments, Place place, Scopes scopes) {
        Site requireCount(int count) {
            return requireCount(count, "");
        }

        Site requireCount(int count, String example) {
            if (arguments.size() != count) {
                throw new CodeFault(
                        place,
                        "%s takes %s, not %s%s"
                                .formatted(
                                        name,
                                        Counts.of(count, "argument"),
                                        arguments.size(),
                                        example.isEmpty() ? "" : "; write " + name + "(" + example + ")"));
            }
            return this;
        }

        CodeFault unfit(int index, String wanted) {
            return new CodeFault(
                    arguments.get(index).place(),
                    "argument %s of %s must be %s, but %s"
                            .formatted(index + 1, name, wanted, Conversions.describe(arguments.get(index))));
        }

        Expr argument(int index, Type type) {
            return Conversions.assigned(arguments.get(index), type, "argument %s of %s".formatted(index + 1, name));
        }
    }

    /** Checks a call and makes its node. */
    interface Rule {
        Expr check(Site site);
    }

    private static final Map<String, Rule> MATHS = Maths.rules();
    private static final Map<String, Rule> ALL = new TreeMap<>(MATHS);

    static {
        for (WorkItemQuery query : WorkItemQuery.values()) {
            ALL.put(query.name().toLowerCase(Locale.ROOT), site -> workItem(query, site));
        }
        for (String name : List.of("barrier", "work_group_barrier")) {
            ALL.put(
                    name,
                    site -> new Expr.Barrier(
                            Nothing.VOID,
                            site.requireCount(1, "CLK_LOCAL_MEM_FENCE").argument(0, Scalar.INT),
                            site.place()));
        }
        for (String name : List.of("mem_fence", "read_mem_fence", "write_mem_fence")) {
            ALL.put(
                    name,
                    site -> Conversions.cast(site.requireCount(1).argument(0, Scalar.INT), Nothing.VOID, site.place()));
        }
        for (String operation :
                List.of("add", "sub", "inc", "dec", "min", "max", "and", "or", "xor", "xchg", "cmpxchg")) {
            ALL.put("atomic_" + operation, site -> atomic(operation, site));
            ALL.put("atom_" + operation, site -> atomic(operation, site));
        }
        for (int components : new int[] {2, 4}) {
            ALL.put("vload" + components, site -> {
                Expr vector = vectorAt(site.requireCount(2, "i, buffer"), 0, components);
                return new Expr.Retype(vector.type(), vector, site.place());
            });
            ALL.put("vstore" + components, site -> {
                Expr vector = vectorAt(site.requireCount(3, "vector, i, buffer"), 1, components);
                return Conversions.cast(
                        Operators.assign(vector, site.argument(0, vector.type())), Nothing.VOID, site.place());
            });
        }
    }

    private Builtins() {}

    public static Set<String> names(Dialect dialect) {
        return Collections.unmodifiableSet((dialect.kernels() ? ALL : MATHS).keySet());
    }

    public static Expr call(String name, List<Expr> arguments, Place place, Scopes scopes) {
        return requireNonNull(ALL.get(name))
                .check(new Site(name, arguments.stream().map(Conversions::value).toList(), place, scopes));
    }

    private static Expr workItem(WorkItemQuery query, Site site) {
        if (query == WorkItemQuery.GET_WORK_DIM) {
            return new Expr.WorkItem(
                    Scalar.UINT,
                    query,
                    new Expr.Constant(Scalar.UINT, 0, site.requireCount(0).place()),
                    site.place());
        }
        return new Expr.WorkItem(Scalar.ULONG, query, site.requireCount(1, "0").argument(0, Scalar.UINT), site.place());
    }

    /** The i-th vector in an array of numbers. The pointer is the argument after the index. */
    private static Expr vectorAt(Site site, int index, int components) {
        Expr pointer = site.arguments().get(index + 1);
        if (!(pointer.type() instanceof Type.Pointer to && to.target().type() instanceof Scalar scalar)
                || scalar == Scalar.BOOL) {
            throw site.unfit(index + 1, "a pointer to numbers, such as a __global float *");
        }
        Type vectors = new Type.Pointer(to.target().with(Type.of(scalar, components)));
        return Accesses.index(
                Conversions.retype(pointer, vectors, pointer.place()),
                site.argument(index, Scalar.ULONG),
                site.place());
    }

    private static Expr atomic(String operation, Site site) {
        int count =
                switch (operation) {
                    case "inc", "dec" -> 1;
                    case "cmpxchg" -> 3;
                    default -> 2;
                };
        Expr pointer = site.requireCount(count).arguments().get(0);
        if (pointer.type() instanceof Type.Pointer to
                && to.target().type() == Scalar.FLOAT
                && !operation.equals("xchg")) {
            throw new CodeFault(
                    pointer.place(),
                    "OpenCL has no %s for a float; use whole numbers, or a reduction in __local memory"
                            .formatted(site.name()));
        }
        if (!(pointer.type() instanceof Type.Pointer to && to.target().type() instanceof Scalar type)
                || type.size() < Integer.BYTES
                || to.target().readOnly()
                || to.target().space() == Space.PRIVATE) {
            throw site.unfit(0, "the address of an int or uint in __global or __local memory, such as &counts[i]");
        }
        Formula less = Formulas.of("<", type);
        Formula formula =
                switch (operation) {
                    case "add" -> Formulas.of("+", type);
                    case "sub" -> Formulas.of("-", type);
                    case "and" -> Formulas.of("&", type);
                    case "or" -> Formulas.of("|", type);
                    case "xor" -> Formulas.of("^", type);
                    case "inc" -> (old, b, c) -> type.wrap(old + 1);
                    case "dec" -> (old, b, c) -> type.wrap(old - 1);
                    case "min" -> (old, b, c) -> less.apply(b, old, 0) != 0 ? b : old;
                    case "max" -> (old, b, c) -> less.apply(old, b, 0) != 0 ? b : old;
                    case "xchg" -> (old, b, c) -> b;
                    default -> (old, b, c) -> old == b ? c : old;
                };
        return new Expr.Atomic(
                type,
                formula,
                pointer,
                IntStream.range(1, count).mapToObj(i -> site.argument(i, type)).toList(),
                site.place());
    }
}
