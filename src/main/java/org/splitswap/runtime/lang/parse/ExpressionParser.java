package org.splitswap.runtime.lang.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.splitswap.runtime.lang.check.Accesses;
import org.splitswap.runtime.lang.check.Builtins;
import org.splitswap.runtime.lang.check.Calls;
import org.splitswap.runtime.lang.check.Conversions;
import org.splitswap.runtime.lang.check.Operators;
import org.splitswap.runtime.lang.check.Scopes;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Literals;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.token.Precedence;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.External;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Stmt;
import org.splitswap.runtime.lang.tree.Symbol;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/** Reads expressions, from the loosest operator to the tightest. */
final class ExpressionParser {
    private static final Set<String> UPDATES = Set.of("+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=");

    private final FileParser parser;
    private final Tokens tokens;
    private final Scopes scopes;

    ExpressionParser(FileParser parser, Tokens tokens, Scopes scopes) {
        this.parser = parser;
        this.tokens = tokens;
        this.scopes = scopes;
    }

    Expr expression() {
        Expr expr = assignment();
        while (tokens.accept(",")) {
            expr = Operators.sequence(expr, assignment());
        }
        return expr;
    }

    Expr assignment() {
        tokens.descend();
        Expr expr = binary(1);
        if (tokens.accept("?")) {
            Expr then = expression();
            tokens.expect(":", "for the '?'");
            Expr otherwise = assignment();
            expr = Operators.choice(expr, then, otherwise, since(expr.place()));
        } else if (tokens.accept("=")) {
            if (tokens.at("{")) {
                throw tokens.peek()
                        .fault("a list in braces can only follow a declaration; set the elements one at a time");
            }
            expr = Operators.assign(expr, assignment());
        } else if (UPDATES.contains(tokens.peek().text())) {
            String operator = tokens.next().text().replace("=", "");
            Expr operand = assignment();
            expr = Operators.update(operator, expr, operand, false, since(expr.place()));
        }
        tokens.ascend();
        return expr;
    }

    private Expr binary(int loosest) {
        Expr left = unary();
        while (Precedence.of(tokens.peek()) >= loosest) {
            Token operator = tokens.next();
            if (operator.is("*") && tokens.at("*") && tokens.peek(1).kind() == Token.Kind.NUMBER) {
                throw operator.fault("C has no '**'; multiply, or use pow()");
            }
            tokens.descend();
            Expr right = binary(Precedence.of(operator) + 1);
            tokens.ascend();
            left = Operators.binary(operator.text(), left, right, since(left.place()));
        }
        return left;
    }

    private Expr unary() {
        Token first = tokens.peek();
        if (first.is("(") && parser.types().startsType(tokens.peek(1))) {
            return cast();
        }
        return switch (first.text()) {
            case "+", "-", "~", "!" -> Operators.unary(tokens.next(), operand());
            case "*" -> Accesses.target(operandAfterOperator(), since(first.place()));
            case "&" -> Accesses.address(operandAfterOperator(), since(first.place()));
            case "++", "--" -> increment(first, operandAfterOperator(), false, since(first.place()));
            case "sizeof" -> sizeOf();
            default -> postfix(primary());
        };
    }

    private Expr operandAfterOperator() {
        tokens.next();
        return operand();
    }

    private Expr operand() {
        tokens.descend();
        Expr operand = unary();
        tokens.ascend();
        return operand;
    }

    private static Expr increment(Token operator, Expr target, boolean givesOld, Place place) {
        return Operators.update(
                operator.text().substring(1), target, new Expr.Constant(Scalar.INT, 1, place), givesOld, place);
    }

    private Type bracketedType() {
        Token opening = tokens.next();
        tokens.descend();
        Type type = parser.types().typeName();
        tokens.ascend();
        tokens.close(opening);
        return type;
    }

    private Expr cast() {
        Place start = tokens.peek().place();
        Type type = bracketedType();
        if (tokens.at("{")) {
            Stmt.Declare declare = parser.initialisers().read(scopes.temporary(type, start));
            return postfix(new Expr.Literal(declare, since(start)));
        }
        if (type instanceof Type.Vector vector
                && tokens.at("(")
                && !parser.types().startsType(tokens.peek(1))) {
            return postfix(Accesses.gather(vector, arguments(), since(start)));
        }
        return Conversions.cast(operand(), type, since(start));
    }

    private Expr sizeOf() {
        Place start = tokens.next().place();
        Type type = tokens.at("(") && parser.types().startsType(tokens.peek(1))
                ? bracketedType()
                : operand().type();
        TypeParser.requireSize(type, since(start), "what sizeof measures");
        return new Expr.Constant(Scalar.ULONG, type.size(), since(start));
    }

    private Expr postfix(Expr primary) {
        Expr expr = primary;
        while (true) {
            Token token = tokens.peek();
            if (tokens.accept("[")) {
                Expr index = expression();
                tokens.close(token);
                expr = Accesses.index(expr, index, since(expr.place()));
            } else if (tokens.accept(".") || tokens.accept("->")) {
                expr = Accesses.member(expr, token, tokens.name("a field's name"));
            } else if (tokens.accept("++") || tokens.accept("--")) {
                expr = increment(token, expr, true, since(expr.place()));
            } else if (token.is("(")
                    && token.place().line() == tokens.previous().place().line()) {
                throw notAFunction(expr);
            } else {
                return expr;
            }
        }
    }

    private CodeFault notAFunction(Expr expr) {
        if (expr instanceof Expr.Name name
                && (scopes.findPredefined(name.variable().name()) instanceof External
                        || Builtins.names(scopes.dialect())
                                .contains(name.variable().name()))) {
            return new CodeFault(
                    expr.place(),
                    "'%1$s' cannot be called here: the variable '%1$s' of line %2$s hides the function; rename the variable"
                            .formatted(
                                    name.variable().name(),
                                    name.variable().place().line()));
        }
        return new CodeFault(
                expr.place(), expr.called("this") + " is not a function, so expected an operator before '('");
    }

    private Expr primary() {
        Token token = tokens.peek();
        if (tokens.accept("(")) {
            Expr inner = expression();
            tokens.close(token);
            return inner;
        }
        return switch (token.kind()) {
            case NUMBER -> number(tokens.next());
            case CHARACTER -> new Expr.Constant(Scalar.INT, Literals.character(tokens.next()), token.place());
            case STRING ->
                throw CodeFault.outsideSubset(token.place(), "a string", "there is nothing to print it with");
            default -> {
                if (Words.isBasicType(token.text()) && tokens.peek(1).is("(")) {
                    throw typeForValue(tokens.next());
                }
                if (!tokens.atName()) {
                    throw tokens.expected("a value");
                }
                yield name(tokens.next());
            }
        };
    }

    private static Expr number(Token token) {
        if (Literals.isReal(token)) {
            return new Expr.Constant(Scalar.FLOAT, Scalar.bits(Float.parseFloat(token.text())), token.place());
        }
        Literals.Whole whole = Literals.whole(token);
        return new Expr.Constant(
                Scalar.whole(whole.isLong() ? Long.BYTES : Integer.BYTES, !whole.unsigned()),
                whole.value(),
                token.place());
    }

    private Expr name(Token name) {
        if (tokens.at("<<<")) {
            throw tokens.expected("'('");
        }
        Symbol symbol = scopes.find(name.text());
        if (symbol instanceof Var variable) {
            parser.initialisers().noteUse(variable);
            return new Expr.Name(variable, name.place());
        }
        if (symbol instanceof Expr.Constant constant) {
            return new Expr.Constant(constant.type(), constant.bits(), name.place());
        }
        if (symbol instanceof Symbol.Typedef) {
            throw typeForValue(name);
        }
        if (symbol == null && !Builtins.names(scopes.dialect()).contains(name.text())) {
            throw unknown(name);
        }
        if (!tokens.at("(")) {
            throw name.fault(
                    symbol == null
                            ? "%s is not declared as a variable; it is a built-in function".formatted(name.shown())
                            : "%s is a function, so expected '(' and its arguments: %s"
                                    .formatted(
                                            name.shown(),
                                            symbol instanceof External external
                                                    ? external.signature()
                                                    : ((ProgramFunction) symbol).signature()));
        }
        List<Expr> arguments = arguments();
        Place place = since(name.place());
        if (symbol instanceof ProgramFunction function) {
            parser.noteCall(function, place);
            return Calls.of(function, arguments, place, scopes);
        }
        return symbol instanceof External external
                ? Calls.of(external, arguments, place)
                : Builtins.call(name.text(), arguments, place, scopes);
    }

    private CodeFault typeForValue(Token type) {
        String advice = tokens.at("(")
                ? "; put it in brackets, as in (" + type.text() + ") (…)"
                : tokens.atName() ? "; leave it out" : "";
        return type.fault("expected a value, but %s is a type%s".formatted(type.shown(), advice));
    }

    private CodeFault unknown(Token name) {
        OptionalInt later = tokens.lineOfLaterFunction(name.text());
        if (later.isPresent()) {
            return name.fault(
                    "%s is not declared until line %s; move it above this function, or put its prototype there"
                            .formatted(name.shown(), later.getAsInt()));
        }
        return scopes.unknown(
                name, false, tokens.at("=") ? "; a new variable needs its type in front of its name" : "");
    }

    private List<Expr> arguments() {
        Token opening = tokens.next();
        List<Expr> arguments = new ArrayList<>();
        if (!tokens.at(")") && !tokens.at(";")) {
            do {
                arguments.add(assignment());
            } while (tokens.accept(","));
        }
        if ((tokens.atName() || tokens.peek().kind() == Token.Kind.NUMBER)
                && tokens.peek().place().line() == tokens.previous().place().line()) {
            throw tokens.expected("',' or ')'");
        }
        tokens.close(opening);
        return arguments;
    }

    /** From a place to the token that was read last. */
    private Place since(Place start) {
        return start.to(tokens.previous().place());
    }
}
