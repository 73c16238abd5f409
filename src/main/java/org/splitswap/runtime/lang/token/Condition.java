package org.splitswap.runtime.lang.token;

import java.util.ArrayList;
import java.util.List;

/** The value of what follows #if or #elif, worked out in signed 64-bit numbers. A name that is no macro counts as 0. */
final class Condition {
    private final Token directive;
    private final List<Token> tokens;
    private int at;
    private int depth;

    private Condition(Token directive, List<Token> tokens) {
        this.directive = directive;
        this.tokens = tokens;
    }

    static boolean holds(Token directive, List<Token> written, Macros macros) {
        List<Token> tokens = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            Token token = written.get(i);
            if (token.is("defined")) {
                boolean bracketed = i + 3 < written.size()
                        && written.get(i + 1).is("(")
                        && written.get(i + 3).is(")");
                int name = i + (bracketed ? 2 : 1);
                if (name >= written.size() || !written.get(name).isWord()) {
                    throw token.fault("expected a macro's name after 'defined'");
                }
                token = token.as(
                        Token.Kind.NUMBER, macros.isDefined(written.get(name).text()) ? "1" : "0");
                i += bracketed ? 3 : 1;
            }
            tokens.add(token);
        }
        Condition condition = new Condition(directive, macros.expand(tokens));
        condition.tokens.forEach(Preprocessor::requireSense);
        long value = condition.choice(true);
        if (condition.at < condition.tokens.size()) {
            throw condition.expected("an operator");
        }
        return value != 0;
    }

    /** A part that is not {@code live} is only read, so it may divide by zero. */
    private long choice(boolean live) {
        long value = binary(1, live);
        if (!accept("?")) {
            return value;
        }
        descend();
        long then = choice(live && value != 0);
        if (!accept(":")) {
            throw expected("':'");
        }
        long otherwise = choice(live && value == 0);
        depth--;
        return value != 0 ? then : otherwise;
    }

    private long binary(int loosest, boolean live) {
        long left = unary(live);
        while (at < tokens.size() && Precedence.of(tokens.get(at)) >= loosest) {
            Token operator = tokens.get(at++);
            boolean decided = operator.is(left == 0 ? "&&" : "||");
            descend();
            long right = binary(Precedence.of(operator) + 1, live && !decided);
            depth--;
            if (live && right == 0 && (operator.is("/") || operator.is("%"))) {
                throw operator.fault("division by zero");
            }
            left = apply(operator.text(), left, right);
        }
        return left;
    }

    private static long apply(String operator, long a, long b) {
        return switch (operator) {
            case "*" -> a * b;
            case "/" -> b == 0 ? 0 : a / b;
            case "%" -> b == 0 ? 0 : a % b;
            case "+" -> a + b;
            case "-" -> a - b;
            case "<<" -> a << b;
            case ">>" -> a >> b;
            case "&" -> a & b;
            case "^" -> a ^ b;
            case "|" -> a | b;
            case "<" -> a < b ? 1 : 0;
            case "<=" -> a <= b ? 1 : 0;
            case ">" -> a > b ? 1 : 0;
            case ">=" -> a >= b ? 1 : 0;
            case "==" -> a == b ? 1 : 0;
            case "!=" -> a != b ? 1 : 0;
            case "&&" -> a != 0 && b != 0 ? 1 : 0;
            default -> a != 0 || b != 0 ? 1 : 0;
        };
    }

    private long unary(boolean live) {
        descend();
        long value;
        if (accept("!")) {
            value = unary(live) == 0 ? 1 : 0;
        } else if (accept("-")) {
            value = -unary(live);
        } else if (accept("~")) {
            value = ~unary(live);
        } else if (accept("+")) {
            value = unary(live);
        } else if (accept("(")) {
            value = choice(live);
            if (!accept(")")) {
                throw expected("')'");
            }
        } else {
            value = operand();
        }
        depth--;
        return value;
    }

    private long operand() {
        if (at == tokens.size()) {
            throw expected("a whole number");
        }
        Token token = tokens.get(at);
        long value =
                switch (token.kind()) {
                    case WORD, SPENT_WORD -> token.is("true") ? 1 : 0;
                    case CHARACTER -> Literals.character(token);
                    default -> {
                        if (token.kind() != Token.Kind.NUMBER || Literals.isReal(token)) {
                            throw expected("a whole number");
                        }
                        yield Literals.whole(token).value();
                    }
                };
        at++;
        return value;
    }

    private void descend() {
        if (++depth > CodeLimits.NESTING) {
            throw CodeLimits.past(directive.place(), "this condition", CodeLimits.NESTING, "levels of nesting");
        }
    }

    private boolean accept(String symbol) {
        boolean found = at < tokens.size() && tokens.get(at).is(symbol);
        at += found ? 1 : 0;
        return found;
    }

    private CodeFault expected(String what) {
        String start = "expected %s in the condition of #%s, but ".formatted(what, directive.text());
        return at < tokens.size()
                ? tokens.get(at).fault(start + "found " + tokens.get(at).shown())
                : directive.fault(start + "the line ends");
    }
}
