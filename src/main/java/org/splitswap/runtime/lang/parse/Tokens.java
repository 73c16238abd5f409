package org.splitswap.runtime.lang.parse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.splitswap.runtime.lang.check.Foreign;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Dialect;

/** The parser's position in the tokens, and its messages about what it expected there. */
final class Tokens {
    private final List<Token> tokens;
    private final Dialect dialect;
    private int at;
    private int depth;

    Tokens(List<Token> tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.max(0, Math.min(at + ahead, tokens.size() - 1)));
    }

    Token previous() {
        return peek(-1);
    }

    Token next() {
        Token token = peek();
        at += atEnd() ? 0 : 1;
        return token;
    }

    boolean atEnd() {
        return at == tokens.size() - 1;
    }

    boolean at(String text) {
        return peek().is(text);
    }

    boolean accept(String text) {
        boolean found = at(text);
        at += found ? 1 : 0;
        return found;
    }

    boolean atName() {
        return peek().isWord() && !Words.isKeyword(peek().text(), dialect);
    }

    Token name(String what) {
        if (!atName()) {
            throw expected(what);
        }
        return next();
    }

    /** A symbol that is missing at the end of a line is reported there, and not where the next line starts. */
    Token expect(String symbol, String why) {
        if (at(symbol)) {
            return next();
        }
        String what = ("'" + symbol + "' " + why).strip();
        if (at > 0 && (peek().place().line() > previous().place().line() || atEnd())) {
            throw new CodeFault(previous().place().after(), "expected " + what);
        }
        throw expected(what);
    }

    /** Ends what an opening bracket began. */
    Token close(Token opening) {
        String closing = opening.is("(") ? ")" : opening.is("[") ? "]" : "}";
        return expect(
                closing,
                "to close the '%s'%s"
                        .formatted(
                                opening.text(),
                                opening.place().line() == previous().place().line()
                                        ? ""
                                        : " of line " + opening.place().line()));
    }

    CodeFault expected(String what) {
        Token found = peek();
        boolean reserved = found.isWord() && Words.isKeyword(found.text(), dialect);
        Optional<CodeFault> foreign =
                atName() && !at("and") && !at("or") ? Optional.empty() : Foreign.explain(found, dialect);
        return foreign.orElseGet(() -> found.fault("expected %s, but found %s%s"
                .formatted(
                        what, found.shown(), reserved && what.contains("name") ? ", which is a reserved word" : "")));
    }

    /**
     * For a block that is still open where it cannot be. The brace to blame is the first whose partner is indented
     * less than the line that opened it, since that partner was meant for an outer one.
     */
    CodeFault unclosed(Token brace) {
        Deque<Token> open = new ArrayDeque<>();
        Deque<Integer> indents = new ArrayDeque<>();
        Token blamed = brace;
        int indent = 0;
        for (int i = 0; i < at && blamed.equals(brace); i++) {
            Token token = tokens.get(i);
            boolean first =
                    i == 0 || tokens.get(i - 1).place().line() < token.place().line();
            indent = first ? token.place().column() : indent;
            if (token.is("{")) {
                open.push(token);
                indents.push(indent);
            } else if (token.is("}") && !open.isEmpty()) {
                Token partner = open.pop();
                if (indents.pop() > indent
                        && first
                        && partner.place().offset() > brace.place().offset()) {
                    blamed = partner;
                }
            }
        }
        return blamed.fault("the '{' of line %s is never closed; expected a '}' for it"
                .formatted(blamed.place().line()));
    }

    boolean bracesBalance() {
        return tokens.stream()
                        .mapToInt(token -> token.is("{") ? 1 : token.is("}") ? -1 : 0)
                        .sum()
                <= 0;
    }

    /** The line on which a function of that name is declared further down, if any is. */
    OptionalInt lineOfLaterFunction(String name) {
        int open = 0;
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            open += token.is("{") ? 1 : token.is("}") ? -1 : 0;
            if (i > at && open == 0 && token.is(name) && tokens.get(i + 1).is("(")) {
                return OptionalInt.of(token.place().line());
            }
        }
        return OptionalInt.empty();
    }

    /** Every recursion of the parser passes through here, and later through {@link #ascend}. */
    void descend() {
        if (++depth > CodeLimits.NESTING) {
            throw CodeLimits.past(peek().place(), "the code here", CodeLimits.NESTING, "levels of nesting");
        }
    }

    void ascend() {
        depth--;
    }
}
