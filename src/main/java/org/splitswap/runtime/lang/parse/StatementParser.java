package org.splitswap.runtime.lang.parse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.check.Conversions;
import org.splitswap.runtime.lang.check.Scopes;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Stmt;
import org.splitswap.runtime.lang.tree.Symbol;
import org.splitswap.runtime.lang.tree.Var;

/** Reads the body of one function. */
final class StatementParser {
    private final FileParser parser;
    private final Tokens tokens;
    private final Scopes scopes;
    private final ProgramFunction function;
    private int loops;
    private int switches;

    StatementParser(FileParser parser, Tokens tokens, Scopes scopes, ProgramFunction function) {
        this.parser = parser;
        this.tokens = tokens;
        this.scopes = scopes;
        this.function = function;
    }

    /** Reads a block whose scope has been entered, and leaves that scope. */
    Stmt.Block block(@Nullable Scalar switchedOn) {
        Token opening = tokens.expect("{", "to start the block");
        List<Stmt> statements = new ArrayList<>();
        Set<Optional<Long>> labels = new HashSet<>();
        while (!tokens.at("}")) {
            if (tokens.atEnd()) {
                throw tokens.unclosed(opening);
            }
            if (parser.types().skipAttribute()) {
                continue; // such as a hint to unroll the loop that follows
            }
            if (switchedOn != null && (tokens.at("case") || tokens.at("default"))) {
                statements.add(label(switchedOn, labels));
            } else if (atDeclaration()) {
                statements.addAll(parser.declaration(opening));
            } else {
                statements.add(statement());
            }
        }
        return new Stmt.Block(scopes.leave(), statements, tokens.next().place());
    }

    private boolean atDeclaration() {
        if (parser.types().startsType(tokens.peek())) {
            return true;
        }
        Token second = tokens.peek(1);
        if (tokens.atName()
                && second.isWord()
                && second.place().line() == tokens.peek().place().line()
                && (scopes.find(tokens.peek().text()) == null
                        || scopes.findPredefined(tokens.peek().text()) instanceof Symbol.Typedef)) {
            throw parser.types().notAType(tokens.peek());
        }
        return false;
    }

    private Stmt statement() {
        tokens.descend();
        Token first = tokens.peek();
        Stmt statement =
                switch (first.text()) {
                    case "{" -> {
                        scopes.enter();
                        yield block(null);
                    }
                    case ";" ->
                        new Stmt.Block(List.of(), List.of(), tokens.next().place());
                    case "if" -> ifStatement();
                    case "while" -> new Stmt.Loop(condition(tokens.next()), loopBody(), null, true, first.place());
                    case "do" -> doLoop();
                    case "for" -> forLoop();
                    case "switch" -> switchStatement();
                    case "break", "continue" -> jump();
                    case "return" -> returnStatement();
                    case "else" ->
                        throw first.fault(
                                "this 'else' has no 'if' just before it; look for a ';' after the condition, or for missing braces");
                    case "case", "default" ->
                        throw switches == 0
                                ? first.fault(first.shown() + " belongs inside a switch")
                                : CodeFault.outsideSubset(
                                        first.place(),
                                        "a label inside an inner block",
                                        "put it directly in the braces of the switch");
                    default -> evaluation();
                };
        tokens.ascend();
        return statement;
    }

    private Stmt evaluation() {
        Token first = tokens.peek();
        if (atDeclaration()) {
            throw first.fault(
                    "a declaration cannot stand alone here; put braces round the statements that belong together");
        }
        if (tokens.atName() && tokens.peek(1).is(":")) {
            throw CodeFault.outsideSubset(first.place(), "a label for goto", "use a loop with break or continue");
        }
        Expr expression = parser.expressions().expression();
        endStatement();
        return new Stmt.Evaluate(expression, first.place());
    }

    private void endStatement() {
        tokens.expect(";", "at the end of the statement");
    }

    private Expr bracketed(Token keyword) {
        Token opening = tokens.expect("(", "after " + keyword.shown());
        Expr expression = parser.expressions().expression();
        tokens.close(opening);
        return expression;
    }

    private Expr condition(Token keyword) {
        return Conversions.condition(bracketed(keyword));
    }

    private Stmt ifStatement() {
        Token keyword = tokens.next();
        return new Stmt.If(
                condition(keyword), statement(), tokens.accept("else") ? statement() : null, keyword.place());
    }

    private Stmt loopBody() {
        loops++;
        Stmt body = statement();
        loops--;
        return body;
    }

    private Stmt doLoop() {
        Token keyword = tokens.next();
        Stmt body = loopBody();
        Expr condition = condition(tokens.expect("while", "after the body of 'do'"));
        endStatement();
        return new Stmt.Loop(condition, body, null, false, keyword.place());
    }

    private Stmt forLoop() {
        Token keyword = tokens.next();
        Token opening = tokens.expect("(", "after 'for'");
        scopes.enter();
        List<Stmt> statements = new ArrayList<>();
        if (atDeclaration()) {
            statements.addAll(parser.declaration(opening));
        } else if (!tokens.accept(";")) {
            statements.add(evaluation());
        }
        Expr condition = tokens.at(";")
                ? new Expr.Constant(Scalar.INT, 1, keyword.place())
                : Conversions.condition(parser.expressions().expression());
        tokens.expect(";", "after the condition of 'for'");
        Expr step = tokens.at(")") ? null : parser.expressions().expression();
        tokens.close(opening);
        if (tokens.at(";")) {
            scopes.noteEmptyLoop();
        }
        statements.add(new Stmt.Loop(condition, loopBody(), step, true, keyword.place()));
        return new Stmt.Block(scopes.leave(), statements, keyword.place());
    }

    private Stmt switchStatement() {
        Token keyword = tokens.next();
        Expr value = Conversions.integer(bracketed(keyword), "the value of a switch");
        switches++;
        scopes.enter();
        Stmt.Block body = block(value.type().component().promoted());
        switches--;
        body.variables().forEach(Var::markMayBeUnset); // a case can jump past an initialiser
        return new Stmt.Switch(value, body, keyword.place());
    }

    private Stmt label(Scalar type, Set<Optional<Long>> labels) {
        Token keyword = tokens.next();
        Long value = keyword.is("default")
                ? null
                : type.wrap(Conversions.constant(parser.expressions().assignment(), "the value of a case"));
        if (!labels.add(Optional.ofNullable(value))) {
            throw keyword.fault(
                    "this switch already has " + (value == null ? "a default" : "a case for " + type.format(value)));
        }
        tokens.expect(":", "after the label");
        return new Stmt.Case(value, keyword.place());
    }

    private Stmt jump() {
        Token keyword = tokens.next();
        boolean breaks = keyword.is("break");
        if (loops == 0 && (!breaks || switches == 0)) {
            throw keyword.fault(keyword.shown() + " belongs inside a loop" + (breaks ? " or a switch" : ""));
        }
        endStatement();
        return breaks ? new Stmt.Break(keyword.place()) : new Stmt.Continue(keyword.place());
    }

    private Stmt returnStatement() {
        Token keyword = tokens.next();
        boolean returnsNothing = function.returns().equals(Nothing.VOID);
        boolean bare = tokens.at(";")
                || tokens.at("}")
                || (returnsNothing
                        && tokens.peek().place().line() > keyword.place().line());
        Expr value = bare ? null : parser.expressions().expression();
        if (value == null && !returnsNothing) {
            throw keyword.fault("expected a value after 'return', since '%s' returns %s"
                    .formatted(function.name(), function.returns().withArticle()));
        }
        if (value != null && returnsNothing && !value.type().equals(Nothing.VOID)) {
            throw new CodeFault(
                    value.place(), "'%s' is declared void, so its 'return' takes no value".formatted(function.name()));
        }
        endStatement();
        return new Stmt.Return(
                value == null || returnsNothing
                        ? value
                        : Conversions.assigned(value, function.returns(), "the result of '" + function.name() + "'"),
                keyword.place());
    }
}
