package org.splitswap.runtime.lang.parse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.check.Foreign;
import org.splitswap.runtime.lang.check.Scopes;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Stmt;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Symbol;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Unit;
import org.splitswap.runtime.lang.tree.Var;

/** Reads a whole file: its declarations and functions. It stops at the first mistake. */
public final class FileParser {
    private static final Set<String> STATEMENTS =
            Set.of("if", "for", "while", "do", "switch", "return", "else", "break", "continue");

    private final Tokens tokens;
    private final Scopes scopes;
    private final TypeParser types;
    private final ExpressionParser expressions;
    private final InitialiserParser initialisers;
    private final List<Stmt.Declare> shared = new ArrayList<>();
    private final List<Var> globals = new ArrayList<>();
    private final List<ProgramFunction> functions = new ArrayList<>();
    private final Map<ProgramFunction, Place> firstCalls = new LinkedHashMap<>();
    private boolean inKernel;

    private FileParser(List<Token> preprocessed, Dialect dialect) {
        tokens = new Tokens(preprocessed, dialect);
        scopes = new Scopes(dialect);
        types = new TypeParser(this, tokens, scopes);
        expressions = new ExpressionParser(this, tokens, scopes);
        initialisers = new InitialiserParser(this, tokens);
    }

    public static Unit parse(List<Token> preprocessed, Dialect dialect) {
        return new FileParser(preprocessed, dialect).unit();
    }

    TypeParser types() {
        return types;
    }

    ExpressionParser expressions() {
        return expressions;
    }

    InitialiserParser initialisers() {
        return initialisers;
    }

    void noteCall(ProgramFunction function, Place place) {
        firstCalls.putIfAbsent(function, place);
    }

    private Unit unit() {
        while (!tokens.atEnd()) {
            if (!tokens.accept(";")) {
                requireDeclaration();
                declaration(null);
            }
        }
        firstCalls.forEach((function, place) -> {
            if (function.body() == null) {
                throw new CodeFault(
                        place,
                        "'%s' has a prototype on line %s, but no body"
                                .formatted(function.name(), function.place().line()));
            }
        });
        return new Unit(shared, globals, functions);
    }

    private void requireDeclaration() {
        Token first = tokens.peek();
        if (first.is("}")) {
            throw first.fault("this '}' closes nothing; look above it for a '}' too many or a missing '{'");
        }
        if (types.startsType(first)) {
            return;
        }
        if (STATEMENTS.contains(first.text()) || (tokens.atName() && scopes.find(first.text()) != null)) {
            throw first.fault("a statement must be inside a function"
                    + (!functions.isEmpty()
                            ? "; look above it for a '}' too many or a missing '{'"
                            : scopes.dialect().kernels() ? "" : ", such as void host(void) { … }"));
        }
        if (tokens.atName()
                && tokens.peek(1).is("(")
                && Foreign.explain(first, scopes.dialect()).isEmpty()) {
            throw first.fault("expected a type before %s, such as void".formatted(first.shown()));
        }
        if (!tokens.atName()) {
            throw tokens.expected("a function or a declaration");
        }
    }

    /** Inside a function, it takes the brace of the block that it is in. */
    List<Stmt> declaration(@Nullable Token enclosing) {
        TypeParser.Specifiers specifiers = types.specifiers();
        List<Stmt> statements = new ArrayList<>();
        if (tokens.accept(";")) {
            return statements;
        }
        do {
            if (enclosing != null
                    && enclosing.is("(")
                    && tokens.previous().is(",")
                    && tokens.peek(1).text().matches("[<>]=?|!=")) {
                throw tokens.previous().fault("expected ';' between the parts of 'for', but found ','");
            }
            TypeParser.Declarator declarator = types.declarator(specifiers.type(), TypeParser.Role.DECLARATION);
            List<Var> parameters = declarator.parameters();
            if (specifiers.typedef()) {
                typedef(declarator);
            } else if (parameters == null) {
                variable(specifiers, declarator).ifPresent(statements::add);
            } else if (enclosing != null) {
                throw tokens.at("{")
                        ? nestedFunction(enclosing, declarator)
                        : CodeFault.outsideSubset(
                                declarator.place(),
                                "a prototype inside a function",
                                "move it to the top, or write = if this is a variable");
            } else if (function(specifiers, declarator, parameters)) {
                return statements;
            }
        } while (tokens.accept(","));
        tokens.expect(";", "at the end of the declaration");
        return statements;
    }

    private CodeFault nestedFunction(Token enclosing, TypeParser.Declarator declarator) {
        return tokens.bracesBalance()
                ? new CodeFault(
                        declarator.place(),
                        "a function cannot be inside another; move '%s' above it".formatted(declarator.name()))
                : tokens.unclosed(enclosing);
    }

    private void typedef(TypeParser.Declarator declarator) {
        if (declarator.parameters() != null) {
            throw CodeFault.outsideSubset(declarator.place(), "a type of function", "call the function by its name");
        }
        if (declarator.type().type() instanceof Struct struct) {
            struct.alsoCalled(declarator.name());
        }
        Symbol typedef = new Symbol.Typedef(declarator.type());
        if (!typedef.equals(scopes.findInThisBlock(declarator.name()))) {
            scopes.declare(declarator.name(), declarator.place(), typedef);
        }
    }

    private Optional<Stmt> variable(TypeParser.Specifiers specifiers, TypeParser.Declarator declarator) {
        if (tokens.at("{") && scopes.atFileLevel()) {
            throw new CodeFault(
                    declarator.place().after(), "expected the function's parameters in brackets, or (void)");
        }
        Space space = declarator.type().space();
        boolean once = scopes.atFileLevel() || specifiers.isStatic();
        Var variable =
                new Var(declarator.name(), declarator.type(), declarator.place(), once || space != Space.PRIVATE);
        requireFittingSpace(variable, once);
        scopes.declare(variable.name(), variable.place(), variable);
        Stmt.Declare declare;
        if (tokens.accept("=")) {
            declare = initialisers.read(variable);
        } else {
            TypeParser.requireSize(variable.type(), variable.place(), "'" + variable.name() + "'");
            variable.markMayBeUnset();
            declare = new Stmt.Declare(variable, List.of(), false, variable.place());
        }
        if (variable.declared().readOnly()
                && variable.type() instanceof Scalar
                && !declare.parts().isEmpty()
                && declare.parts().get(0).value() instanceof Expr.Constant known) {
            variable.setConstant(known);
        }
        if (!variable.shared()) {
            return Optional.of(declare);
        }
        for (Stmt.Part part : declare.parts()) {
            if (!isConstant(part.value(), CodeLimits.TYPE_DEPTH)) {
                throw new CodeFault(
                        part.value().place(),
                        "'%s' gets its value before the program starts, so that must be a constant; assign this inside a function"
                                .formatted(variable.name()));
            }
        }
        shared.add(declare);
        if (scopes.atFileLevel()) {
            globals.add(variable);
        }
        return Optional.of(declare);
    }

    private void requireFittingSpace(Var variable, boolean once) {
        String reason =
                switch (variable.declared().space()) {
                    case PRIVATE ->
                        once
                                        && scopes.dialect().kernels()
                                        && !variable.declared().readOnly()
                                ? "in OpenCL C a variable that is static or outside a function must be __constant"
                                : "";
                    case GLOBAL ->
                        "a variable cannot be in __global memory; "
                                + (once
                                        ? "give the kernel a buffer for it, as a parameter"
                                        : "only a pointer can point there, so add a *");
                    case LOCAL ->
                        !inKernel || once || !scopes.atFunctionLevel()
                                ? "a __local variable must be declared in the outermost block of a __kernel function"
                                : tokens.at("=")
                                        ? "a __local variable cannot have an initialiser; let one work-item set it, before a barrier"
                                        : "";
                    case CONSTANT -> tokens.at("=") ? "" : "a __constant variable needs an initialiser";
                };
        if (!reason.isEmpty()) {
            throw new CodeFault(variable.place(), reason);
        }
    }

    private static boolean isConstant(Expr expr, int depth) {
        List<Expr> operands;
        if (expr instanceof Expr.Address address) {
            return hasConstantAddress(address.stored(), depth);
        }
        if (expr instanceof Expr.Gather gather) {
            operands = gather.parts();
        } else if (expr instanceof Expr.Compute compute) {
            operands = compute.operands();
        } else if (expr instanceof Expr.Swizzle swizzle) {
            operands = List.of(swizzle.vector());
        } else if (expr instanceof Expr.Retype retype) {
            operands = List.of(retype.operand());
        } else {
            return expr instanceof Expr.Constant;
        }
        return depth > 0 && operands.stream().allMatch(operand -> isConstant(operand, depth - 1));
    }

    private static boolean hasConstantAddress(Expr stored, int depth) {
        if (stored instanceof Expr.Element element) {
            return isConstant(element.index(), depth / 2) && hasConstantAddress(element.array(), depth);
        }
        if (stored instanceof Expr.Member member) {
            return hasConstantAddress(member.struct(), depth);
        }
        return stored instanceof Expr.Name name && name.variable().shared();
    }

    /** Returns whether it had a body. */
    private boolean function(TypeParser.Specifiers specifiers, TypeParser.Declarator declarator, List<Var> parameters) {
        Type returns = declarator.type().type();
        ProgramFunction function =
                new ProgramFunction(declarator.name(), returns, parameters, specifiers.kernel(), declarator.place());
        if (returns instanceof Type.Array) {
            throw new CodeFault(function.place(), "a function cannot return an array");
        }
        if (!returns.equals(Nothing.VOID)) {
            TypeParser.requireSize(returns, function.place(), "the result");
        }
        if (specifiers.kernel()) {
            requireKernelSignature(function);
        }
        if (scopes.findInThisBlock(function.name()) instanceof ProgramFunction earlier) {
            if (!typesOf(earlier).equals(typesOf(function))) {
                throw new CodeFault(
                        function.place(),
                        "this differs from line %s, which declares %s"
                                .formatted(earlier.place().line(), earlier.signature()));
            }
            function = earlier;
        } else {
            scopes.declare(function.name(), function.place(), function);
        }
        if (tokens.at(";") && tokens.peek(1).is("{")) {
            throw tokens.peek().fault("expected the function's body, but found ';'; leave it out");
        }
        if (tokens.at(";") || tokens.at(",")) {
            return false;
        }
        if (function.body() != null) {
            throw new CodeFault(
                    declarator.place(),
                    "'%s' already has a body, on line %s"
                            .formatted(function.name(), function.place().line()));
        }
        scopes.enter();
        for (Var parameter : parameters) {
            if (parameter.name().isEmpty()) {
                throw new CodeFault(parameter.place().after(), "expected the parameter's name");
            }
            scopes.declare(parameter.name(), parameter.place(), parameter);
        }
        inKernel = function.kernel();
        function.define(
                declarator.place(), parameters, new StatementParser(this, tokens, scopes, function).block(null));
        inKernel = false;
        functions.add(function);
        return true;
    }

    private static List<Type> typesOf(ProgramFunction function) {
        return Stream.concat(
                        Stream.of(function.returns()),
                        function.parameters().stream().map(Var::type))
                .toList();
    }

    private static void requireKernelSignature(ProgramFunction kernel) {
        if (!kernel.returns().equals(Nothing.VOID)) {
            throw new CodeFault(kernel.place(), "a kernel must be void; write its results through a __global pointer");
        }
        for (Var parameter : kernel.parameters()) {
            if (parameter.type() instanceof Type.Pointer pointer
                    && pointer.target().type() instanceof Type.Pointer) {
                throw new CodeFault(
                        parameter.place(),
                        "a kernel cannot take a pointer to pointers; keep the rows in one buffer, and index it with row * width + column");
            }
            if (parameter.type() instanceof Type.Pointer pointer
                    && pointer.target().space() == Space.PRIVATE) {
                throw new CodeFault(
                        parameter.place(),
                        "a kernel's pointer must say which memory it points to; write __global before its type");
            }
        }
    }
}
