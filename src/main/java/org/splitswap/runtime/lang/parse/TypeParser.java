package org.splitswap.runtime.lang.parse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.check.Conversions;
import org.splitswap.runtime.lang.check.Foreign;
import org.splitswap.runtime.lang.check.Scopes;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Symbol;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/** Reads types: the words in front of a declaration, and the stars and brackets round its name. */
final class TypeParser {
    /** The words in front of a declaration. */
    record Specifiers(Qualified type, boolean typedef, boolean isStatic, boolean kernel) {}

    /**
     * One thing that is declared. The name may be empty in a cast or a parameter.
     *
     * @param parameters null unless it is a function, whose result the type then is
     */
    record Declarator(
            String name,
            Place place,
            Qualified type,
            @Nullable List<Var> parameters) {}

    /** Where a declarator stands. Only that of a declaration must have a name. */
    enum Role {
        DECLARATION,
        PARAMETER,
        TYPE_NAME
    }

    private static final Set<String> OPENERS = Set.of("const", "static", "typedef", "struct", "enum", "__attribute__");

    private static final Set<String> AFTER_NAME = Set.of("=", ";", ",", "[", ")");

    private final FileParser parser;
    private final Tokens tokens;
    private final Scopes scopes;
    private final TagParser tags;

    TypeParser(FileParser parser, Tokens tokens, Scopes scopes) {
        this.parser = parser;
        this.tokens = tokens;
        this.scopes = scopes;
        tags = new TagParser(parser, tokens, scopes);
    }

    boolean startsType(Token token) {
        String word = token.text();
        return token.isWord()
                && (Words.BASIC_TYPES.contains(word)
                        || Words.IGNORED.contains(word)
                        || OPENERS.contains(word)
                        || Words.space(word, scopes.dialect()) != null
                        || Words.marksKernel(word, scopes.dialect())
                        || scopes.find(word) instanceof Symbol.Typedef);
    }

    Specifiers specifiers() {
        Token first = tokens.peek();
        List<String> words = new ArrayList<>();
        List<String> basic = new ArrayList<>();
        Qualified named = null;
        while (startsType(tokens.peek())) {
            Token token = tokens.peek();
            boolean hasType = named != null || !basic.isEmpty();
            if (Words.BASIC_TYPES.contains(token.text())) {
                if (named != null
                        || (hasType
                                && token.place().line()
                                        > tokens.previous().place().line()
                                && basic.contains(token.text()))) {
                    break;
                }
                basic.add(tokens.next().text());
            } else if (token.is("struct") || token.is("enum") || scopes.find(token.text()) instanceof Symbol.Typedef) {
                if (hasType) {
                    break;
                }
                tokens.next();
                named = scopes.find(token.text()) instanceof Symbol.Typedef typedef
                        ? typedef.type()
                        : Qualified.plain(token.is("enum") ? tags.enumeration() : tags.struct());
            } else if (hasType
                    && token.text().matches("global|local|constant|private|kernel")
                    && AFTER_NAME.contains(tokens.peek(1).text())) {
                throw token.fault(token.shown() + " is a reserved word in OpenCL C; choose another name");
            } else if (!skipAttribute()) {
                words.add(tokens.next().text());
            }
        }
        if (named == null && basic.isEmpty()) {
            throw tokens.atName() ? notAType(tokens.peek()) : tokens.expected("a type");
        }
        Qualified type = named != null
                ? named
                : Qualified.plain(
                        basicType(basic, first.place().to(tokens.previous().place())));
        Space space = words.stream()
                .map(word -> Words.space(word, scopes.dialect()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(type.space());
        return new Specifiers(
                new Qualified(
                        type.type(), space, type.readOnly() || words.contains("const") || space == Space.CONSTANT),
                words.contains("typedef"),
                words.contains("static"),
                words.stream().anyMatch(word -> Words.marksKernel(word, scopes.dialect())));
    }

    CodeFault notAType(Token name) {
        if (scopes.find(name.text()) instanceof Var variable
                && scopes.findPredefined(name.text()) instanceof Symbol.Typedef) {
            return name.fault(
                    "'%s' is no longer a type here, since line %s gives that name to a variable; rename the variable"
                            .formatted(name.text(), variable.place().line()));
        }
        if (scopes.findTag(name.text(), false) instanceof Struct) {
            return name.fault("'%1$s' is not a type by itself; write 'struct %1$s'".formatted(name.text()));
        }
        if (scopes.atFileLevel()
                && tokens.peek(1).is("(")
                && Foreign.explain(name, scopes.dialect()).isEmpty()) {
            return name.fault("expected a type before %s, such as void".formatted(name.shown()));
        }
        return scopes.unknown(name, true, "");
    }

    boolean skipAttribute() {
        if (!tokens.accept("__attribute__")) {
            return false;
        }
        Token opening = tokens.expect("(", "after __attribute__");
        for (int open = 1; open > 0; ) {
            Token token = tokens.atEnd() ? tokens.close(opening) : tokens.next();
            if (token.is("packed") || token.is("aligned")) {
                throw CodeFault.outsideSubset(token.place(), "the attribute " + token.text(), "leave it out");
            }
            open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        }
        return true;
    }

    private static Type basicType(List<String> words, Place place) {
        boolean signed = !words.contains("unsigned");
        List<String> rest = new ArrayList<>(words);
        boolean hasSign = rest.remove(signed ? "signed" : "unsigned");
        Collections.sort(rest);
        Type type =
                switch (String.join(" ", rest)) {
                    case "char" -> Scalar.whole(1, signed);
                    case "short", "int short" -> Scalar.whole(2, signed);
                    case "", "int" -> Scalar.whole(4, signed);
                    case "long", "int long", "long long", "int long long" -> Scalar.whole(8, signed);
                    case "float" -> hasSign ? null : Scalar.FLOAT;
                    case "void" -> hasSign ? null : Nothing.VOID;
                    case "_Bool" -> hasSign ? null : Scalar.BOOL;
                    default -> null;
                };
        if (type == null) {
            throw new CodeFault(place, "these words do not make a type");
        }
        return type;
    }

    /** A type with no name in it, as in a cast. */
    Type typeName() {
        Declarator declarator = declarator(specifiers().type(), Role.TYPE_NAME);
        if (!declarator.name().isEmpty() || declarator.parameters() != null) {
            throw new CodeFault(declarator.place(), "expected ')' after the type; a declaration cannot stand here");
        }
        return declarator.type().type();
    }

    Declarator declarator(Qualified base, Role role) {
        tokens.descend();
        Qualified type = pointers(base);
        // In int (*rows)[4] the brackets after the name apply first, and then the stars inside.
        Token opening = tokens.at("(") && tokens.peek(1).is("*") ? tokens.next() : null;
        List<Boolean> inner = opening == null ? List.of() : stars();
        if (role == Role.DECLARATION && tokens.at("[")) {
            throw tokens.peek()
                    .fault("in C an array's brackets follow its name, as in %s name[2]".formatted(type.type()));
        }
        Token name = role == Role.DECLARATION || tokens.atName() ? tokens.name("a name") : null;
        Place place = name == null ? tokens.previous().place() : name.place();
        List<Integer> innerLengths = opening == null ? List.of() : lengths();
        if (opening != null) {
            tokens.close(opening);
        }
        if (opening != null && tokens.at("(")) {
            throw CodeFault.outsideSubset(place, "a pointer to a function", "call the function by its name");
        }
        List<Var> parameters = tokens.at("(") ? parameters() : null;
        if (parameters == null) {
            boolean decays = role == Role.PARAMETER && opening == null && skipLength();
            type = arrays(pointers(arrays(type, lengths(), place), inner), decays ? List.of(0) : innerLengths, place);
        }
        skipAttribute();
        tokens.ascend();
        return new Declarator(name == null ? "" : name.text(), place, type, parameters);
    }

    private Qualified pointers(Qualified base) {
        return pointers(base, stars());
    }

    private Qualified pointers(Qualified base, List<Boolean> stars) {
        Qualified type = base;
        for (boolean readOnly : stars) {
            type = new Qualified(new Type.Pointer(type), Space.PRIVATE, readOnly);
            requireShallow(type.type(), tokens.previous().place());
        }
        return type;
    }

    /** For each star, whether const follows it. */
    private List<Boolean> stars() {
        List<Boolean> stars = new ArrayList<>();
        while (tokens.accept("*")) {
            boolean readOnly = false;
            while (tokens.at("const")
                    || Words.space(tokens.peek().text(), scopes.dialect()) == Space.PRIVATE
                    || Words.IGNORED.contains(tokens.peek().text())) {
                readOnly |= tokens.next().is("const");
            }
            stars.add(readOnly);
        }
        return stars;
    }

    /** A parameter's array is a pointer, so its first length means nothing. It may even be another parameter. */
    private boolean skipLength() {
        if (!tokens.at("[")) {
            return false;
        }
        Token opening = tokens.next();
        while (!tokens.atEnd() && !tokens.at("]") && !tokens.at(";") && !tokens.at("{") && !tokens.at(",")) {
            tokens.next();
        }
        tokens.close(opening);
        return true;
    }

    /** 0 stands for empty brackets. */
    private List<Integer> lengths() {
        List<Integer> lengths = new ArrayList<>();
        while (tokens.at("[")) {
            Token opening = tokens.next();
            lengths.add(tokens.at("]") ? 0 : length(parser.expressions().assignment()));
            tokens.close(opening);
        }
        return lengths;
    }

    private int length(Expr expr) {
        if (!(Conversions.integer(expr, "an array's length") instanceof Expr.Constant known)) {
            throw CodeFault.outsideSubset(
                    expr.place(),
                    "an array whose length is worked out as the program runs",
                    "use a number, a macro or a const int"
                            + (scopes.dialect().kernels()
                                    ? ", or let the launch size it, as a __local pointer among the kernel's parameters"
                                    : ""));
        }
        if (known.bits() < 1) {
            throw new CodeFault(expr.place(), "an array's length must be at least 1, not " + known.bits());
        }
        return (int) Math.min(known.bits(), Integer.MAX_VALUE);
    }

    private static Qualified arrays(Qualified element, List<Integer> lengths, Place place) {
        Type type = element.type();
        for (int i = lengths.size() - 1; i >= 0; i--) {
            requireSize(type, place, "an array's element");
            type = arrayOf(type, lengths.get(i), place);
        }
        return element.with(type);
    }

    static Type arrayOf(Type element, long length, Place place) {
        if (length * element.size() > CodeLimits.MEMORY_BYTES) {
            throw CodeLimits.pastMemory(place, "this array");
        }
        Type array = new Type.Array(element, (int) length);
        requireShallow(array, place);
        return array;
    }

    private List<Var> parameters() {
        Token opening = tokens.next();
        List<Var> parameters = new ArrayList<>();
        if (tokens.at("void") && tokens.peek(1).is(")")) {
            tokens.next();
        }
        while (!tokens.at(")") && (parameters.isEmpty() || tokens.accept(","))) {
            if (tokens.at("...")) {
                throw CodeFault.outsideSubset(
                        tokens.peek().place(), "a function with any number of arguments", "pass an array");
            }
            if (tokens.atName()
                    && scopes.find(tokens.peek().text()) == null
                    && (tokens.peek(1).is(",") || tokens.peek(1).is(")"))) {
                throw tokens.expected("a parameter's type and then its name");
            }
            if (tokens.at("__global__") && scopes.dialect().kernels()) {
                throw tokens.peek().fault("'__global__' is CUDA's word; before a pointer, OpenCL C has __global");
            }
            Declarator parameter = declarator(specifiers().type(), Role.PARAMETER);
            if (tokens.at("&")) {
                throw tokens.peek().fault("a reference is C++, and this is C; pass a pointer");
            }
            if (parameter.parameters() != null) {
                throw CodeFault.outsideSubset(
                        parameter.place(), "a pointer to a function", "call the function by its name");
            }
            Qualified type = parameter.type().type() instanceof Type.Array array
                    ? Qualified.plain(new Type.Pointer(parameter.type().with(array.element())))
                    : parameter.type();
            requireSize(type.type(), parameter.place(), "a parameter");
            if (type.space() != Space.PRIVATE) {
                throw new CodeFault(
                        parameter.place(),
                        "a parameter in %s memory must be a pointer; add a *".formatted(type.space()));
            }
            parameters.add(new Var(parameter.name(), type, parameter.place(), false));
        }
        tokens.close(opening);
        return parameters;
    }

    static void requireSize(Type type, Place place, String what) {
        if (type.size() == 0) {
            throw new CodeFault(
                    place,
                    what
                            + (type instanceof Type.Array
                                    ? " needs a length between its brackets"
                                    : type instanceof Struct
                                            ? " cannot be " + type.withArticle() + ", whose fields are not known here"
                                            : " cannot be void"));
        }
    }

    static void requireShallow(Type type, Place place) {
        if (type.depth() > CodeLimits.TYPE_DEPTH) {
            throw CodeLimits.past(
                    place, "this type", CodeLimits.TYPE_DEPTH, "pointers, arrays and structs inside each other");
        }
    }
}
