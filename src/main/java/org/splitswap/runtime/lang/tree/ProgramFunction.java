package org.splitswap.runtime.lang.tree;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.token.Place;

/** A function of the program. Until its body has been read, it is only a prototype. */
public final class ProgramFunction implements Symbol {
    private final String name;
    private final Type returns;
    private final boolean kernel;
    private Place place;
    private List<Var> parameters;
    private Stmt.@Nullable Block body;

    public ProgramFunction(String name, Type returns, List<Var> parameters, boolean kernel, Place place) {
        this.name = name;
        this.returns = returns;
        this.parameters = parameters;
        this.kernel = kernel;
        this.place = place;
    }

    public String name() {
        return name;
    }

    public Type returns() {
        return returns;
    }

    public List<Var> parameters() {
        return parameters;
    }

    public boolean kernel() {
        return kernel;
    }

    public Place place() {
        return place;
    }

    public Stmt.@Nullable Block body() {
        return body;
    }

    public void define(Place at, List<Var> named, Stmt.Block block) {
        place = at;
        parameters = named;
        body = block;
    }

    public String signature() {
        String list = parameters.stream()
                .map(parameter -> (parameter.type()
                                + (parameter.type() instanceof Type.Pointer ? "" : " ")
                                + parameter.name())
                        .strip())
                .collect(Collectors.joining(", "));
        return "%s %s(%s)".formatted(returns, name, list.isEmpty() ? "void" : list);
    }
}
