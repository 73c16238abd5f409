package org.splitswap.runtime.lang.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Symbol;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/** What each name stands for, block within block. The outermost scope holds what is built in, so all of that can be shadowed. */
public final class Scopes {
    private static final class Scope {
        final Map<String, Symbol> symbols = new HashMap<>();
        final Map<String, Place> places = new HashMap<>();
        final Map<String, Type> tags = new HashMap<>();
        final List<Var> variables = new ArrayList<>();
    }

    private final Dialect dialect;
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private final Map<String, Symbol> predefined;
    private int globals;
    private int locals;

    /** The variables whose blocks have ended, for the message when one is used there. */
    private final Map<String, Var> ended = new HashMap<>();

    private final Set<Var> ofEmptyLoops = new HashSet<>();

    public Scopes(Dialect dialect) {
        this.dialect = dialect;
        predefined = Predefined.symbols(dialect);
        enter();
    }

    public Dialect dialect() {
        return dialect;
    }

    public void enter() {
        locals = atFileLevel() ? 0 : locals;
        scopes.push(new Scope());
    }

    /** Returns the variables that live as long as the block. */
    public List<Var> leave() {
        Scope scope = scopes.pop();
        scope.variables.forEach(variable -> ended.put(variable.name(), variable));
        return scope.variables;
    }

    /** The current scope is that of a loop whose body is a semicolon, which is seldom meant. */
    public void noteEmptyLoop() {
        ofEmptyLoops.addAll(scopes.getFirst().variables);
    }

    public boolean atFileLevel() {
        return scopes.size() == 1;
    }

    /** Whether this is a function's outermost block. */
    public boolean atFunctionLevel() {
        return scopes.size() == 2;
    }

    public @Nullable Symbol find(String name) {
        for (Scope scope : scopes) {
            Symbol symbol = scope.symbols.get(name);
            if (symbol != null) {
                return symbol;
            }
        }
        return predefined.get(name);
    }

    public @Nullable Symbol findInThisBlock(String name) {
        return scopes.getFirst().symbols.get(name);
    }

    public @Nullable Symbol findPredefined(String name) {
        return predefined.get(name);
    }

    public void declare(String name, Place place, Symbol symbol) {
        Scope scope = scopes.getFirst();
        Place earlier = scope.places.putIfAbsent(name, place);
        if (earlier != null) {
            throw new CodeFault(
                    place,
                    "'%s' is already declared, on line %s%s"
                            .formatted(
                                    name,
                                    earlier.line(),
                                    symbol instanceof Var ? "; to change it, leave out the type" : ""));
        }
        scope.symbols.put(name, symbol);
        if (symbol instanceof Var && (atFileLevel() ? ++globals : ++locals) > CodeLimits.VARIABLES) {
            throw CodeLimits.past(
                    place,
                    "'" + name + "'",
                    CodeLimits.VARIABLES,
                    atFileLevel() ? "global variables" : "variables in one function");
        }
        if (symbol instanceof Var variable && !variable.shared()) {
            scope.variables.add(variable);
        }
    }

    /** A variable that holds a value on its way. */
    public Var temporary(Type type, Place place) {
        Var variable = new Var("", Qualified.plain(type), place, false);
        scopes.getFirst().variables.add(variable);
        return variable;
    }

    public @Nullable Type findTag(String tag, boolean onlyThisBlock) {
        for (Scope scope : scopes) {
            Type type = scope.tags.get(tag);
            if (type != null || onlyThisBlock) {
                return type;
            }
        }
        return null;
    }

    public void declareTag(String tag, Type type) {
        scopes.getFirst().tags.put(tag, type);
    }

    /** Says why a name stands for nothing here. The advice is for when nothing better is known. */
    public CodeFault unknown(Token name, boolean asType, String advice) {
        Var gone = ended.get(name.text());
        if (gone != null && !asType) {
            return name.fault("'%s' is not known here: it was declared on line %s, inside a block that has ended; %s"
                    .formatted(
                            name.text(),
                            gone.place().line(),
                            ofEmptyLoops.contains(gone)
                                    ? "the ';' just after that loop's ')' is its whole body, so leave it out"
                                    : "declare it before that block"));
        }
        String hint = didYouMean(name.text(), candidates(asType));
        return Foreign.explain(name, dialect)
                .orElseGet(() -> name.fault((asType ? "%s is not a type" : "%s is not declared").formatted(name.shown())
                        + (hint.isEmpty() ? advice : hint)));
    }

    private List<String> candidates(boolean types) {
        List<String> names = new ArrayList<>();
        scopes.forEach(scope -> names.addAll(new TreeMap<>(scope.symbols).keySet()));
        names.addAll(predefined.keySet());
        names.removeIf(name -> (find(name) instanceof Symbol.Typedef) != types);
        names.addAll(
                types
                        ? List.of("int", "float", "void", "long", "char", "unsigned", "const", "struct", "return")
                        : List.of("while", "return", "break", "continue", "switch", "else", "for", "if", "sizeof"));
        if (types && dialect.kernels()) {
            names.addAll(List.of("__kernel", "__global", "__local", "__constant", "__private"));
        }
        if (!types) {
            names.addAll(dialect.macros());
            names.addAll(Builtins.names(dialect));
        }
        return names;
    }

    /** The end of a message, or nothing. A word of one or two letters is near to every other, so only its case may differ. */
    public static String didYouMean(String name, List<String> known) {
        return known.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .or(() -> Keywords.nearest(
                        name,
                        known.stream().filter(word -> resembles(name, word)).toList()))
                .map(near -> "; did you mean '" + near + "'?")
                .orElse("");
    }

    private static boolean resembles(String name, String word) {
        long missing = name.chars().filter(letter -> word.indexOf(letter) < 0).count();
        return name.length() > 2
                && word.length() > 2
                && missing <= name.length() / 4
                && Math.abs(name.length() - word.length()) <= 1 + name.length() / 3;
    }
}
