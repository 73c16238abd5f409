package org.splitswap.runtime.lang.tree;

import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.token.Place;

/** A variable or parameter. The checker adds to what it knows of one until the end of its block. */
public final class Var implements Symbol {
    private final String name;
    private final Place place;
    private final boolean shared;
    private Qualified declared;
    private boolean addressed;
    private boolean mayBeUnset;
    private Expr.@Nullable Constant constant;

    /**
     * Makes a variable.
     *
     * @param name empty for one that only holds a value on its way
     * @param shared whether there is one for all lanes and calls: a global, static, __local or __constant variable
     */
    public Var(String name, Qualified declared, Place place, boolean shared) {
        this.name = name;
        this.declared = declared;
        this.place = place;
        this.shared = shared;
    }

    public String name() {
        return name;
    }

    public Place place() {
        return place;
    }

    public Qualified declared() {
        return declared;
    }

    public Type type() {
        return declared.type();
    }

    public boolean shared() {
        return shared;
    }

    /** The others live in registers. */
    public boolean inMemory() {
        return shared || addressed || type().isAggregate();
    }

    /** Whether a read could come before the first write, and so has to be checked. */
    public boolean mayBeUnset() {
        return mayBeUnset;
    }

    /** The value of a {@code const} number that is known before the program runs. */
    public Expr.@Nullable Constant constant() {
        return constant;
    }

    public void markAddressed() {
        addressed = true;
    }

    public void markMayBeUnset() {
        mayBeUnset = true;
    }

    public void setConstant(Expr.Constant value) {
        constant = value;
    }

    /** An array may take its length from its initialiser. */
    public void complete(Type type) {
        declared = declared.with(type);
    }
}
