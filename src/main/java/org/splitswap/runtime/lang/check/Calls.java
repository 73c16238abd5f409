package org.splitswap.runtime.lang.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.External;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Var;

/** Checks calls of the program's functions and of the library. */
public final class Calls {
    private Calls() {}

    public static Expr of(ProgramFunction function, List<Expr> given, Place place, Scopes scopes) {
        List<Expr> arguments =
                arguments(function.name(), function.signature(), function.parameters(), Optional.empty(), given, place);
        if (function.returns() instanceof Struct) {
            arguments.add(Accesses.address(new Expr.Name(scopes.temporary(function.returns(), place), place), place));
        }
        return new Expr.Call(function.returns(), function, arguments, place);
    }

    public static Expr of(External function, List<Expr> given, Place place) {
        return new Expr.ExternalCall(
                function.returns(),
                function,
                arguments(function.name(), function.signature(), function.parameters(), function.rest(), given, place),
                place);
    }

    private static List<Expr> arguments(
            String name, String signature, List<Var> parameters, Optional<Var> rest, List<Expr> given, Place place) {
        String reminder = ". It is declared as " + signature;
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            Expr argument = given.get(i);
            if (i >= parameters.size() && rest.isEmpty()) {
                throw new CodeFault(
                        argument.place(),
                        "%s takes %s, not %s%s"
                                .formatted(name, Counts.of(parameters.size(), "argument"), given.size(), reminder));
            }
            Var parameter = i < parameters.size() ? parameters.get(i) : rest.orElseThrow();
            Expr value = Conversions.value(argument);
            if (!Conversions.fits(value, parameter.type())) {
                throw new CodeFault(
                        argument.place(),
                        "argument %s of %s%s must be %s, but %s%s%s"
                                .formatted(
                                        i + 1,
                                        name,
                                        parameter.name().isEmpty() ? "" : " ('" + parameter.name() + "')",
                                        parameter.type().withArticle(),
                                        Conversions.describe(argument),
                                        Conversions.advice(argument, parameter.type()),
                                        reminder));
            }
            arguments.add(Conversions.convert(value, parameter.type()));
        }
        if (given.size() < parameters.size()) {
            Var missing = parameters.get(given.size());
            throw new CodeFault(
                    place,
                    "too few arguments for %s: %s is missing%s"
                            .formatted(
                                    name,
                                    missing.name().isEmpty()
                                            ? missing.type().withArticle()
                                            : "'" + missing.name() + "'",
                                    reminder));
        }
        return arguments;
    }
}
