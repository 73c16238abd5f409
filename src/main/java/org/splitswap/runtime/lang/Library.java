package org.splitswap.runtime.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.External;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/**
 * All that a host loop can reach outside itself.
 *
 * @param handleTypes types of opaque 32-bit values, which a program can only copy, compare, test, and set to 0
 */
public record Library(List<String> handleTypes, List<Library.Function> functions) {
    /** Its type is "int", "bool", a handle type, or one of these and a star. */
    public record Parameter(String type, String name) {
        private String declaration() {
            return (type.endsWith("*") ? type.replace("*", " *") : type + " ") + name;
        }
    }

    /**
     * A call that suspends the program.
     *
     * @param returns "void", or a parameter's type
     * @param rest stands for any number of further arguments
     */
    public record Function(
            String name, String returns, List<Parameter> parameters, Optional<Parameter> rest, String help) {
        /** Such as {@code event render(int frame, buffer staging, event after...)}. */
        public String signature() {
            String list = Stream.concat(
                            parameters.stream().map(Parameter::declaration),
                            rest.stream().map(more -> more.declaration() + "..."))
                    .collect(Collectors.joining(", "));
            return "%s %s(%s)".formatted(returns, name, list.isEmpty() ? "void" : list);
        }
    }

    Dialect dialect(Set<String> macros) {
        List<External> externals = new ArrayList<>();
        for (Function function : functions) {
            externals.add(new External(
                    externals.size(),
                    function.name(),
                    type(function.returns()),
                    function.parameters().stream().map(this::variable).toList(),
                    function.rest().map(this::variable),
                    function.signature()));
        }
        return new Dialect(false, handleTypes.stream().map(Type.Handle::new).toList(), externals, macros);
    }

    private Var variable(Parameter parameter) {
        return new Var(parameter.name(), Qualified.plain(type(parameter.type())), Place.START, false);
    }

    private Type type(String spelling) {
        if (spelling.endsWith("*")) {
            return new Type.Pointer(new Qualified(type(spelling.replace("*", "").strip()), Space.PRIVATE, true));
        }
        return switch (spelling) {
            case "void" -> Nothing.VOID;
            case "int" -> Scalar.INT;
            case "bool" -> Scalar.BOOL;
            default -> {
                if (!handleTypes.contains(spelling)) {
                    throw new IllegalArgumentException("not a type of this library: " + spelling);
                }
                yield new Type.Handle(spelling);
            }
        };
    }
}
