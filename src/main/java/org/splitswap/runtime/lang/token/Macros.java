package org.splitswap.runtime.lang.token;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;

/**
 * The macros that are defined, and their expansion. A macro's body is pushed back in front of the input, followed
 * by an end mark. Until that mark is read the macro is busy, so one that names itself does not expand for ever.
 */
final class Macros {
    private static final String REST = "__VA_ARGS__";

    /** The parameters are null for a macro without brackets. */
    private record Macro(@Nullable List<String> parameters, List<Token> body) {}

    private final Map<String, Macro> defined = new HashMap<>();
    private final Set<String> busy = new HashSet<>();
    private int tokensMoved;
    private int depth;

    boolean isDefined(String name) {
        return defined.containsKey(name);
    }

    void undefine(String name) {
        defined.remove(name);
    }

    void define(String name, String value) {
        List<Token> body = Lexer.tokens(value);
        defined.put(name, new Macro(null, body.subList(0, body.size() - 1)));
    }

    /** Takes the name in a #define and what follows it. */
    void define(Token name, List<Token> rest) {
        if (rest.isEmpty() || !rest.get(0).is("(") || rest.get(0).spaced()) {
            defined.put(name.text(), new Macro(null, rest));
            return;
        }
        List<String> parameters = new ArrayList<>();
        int at = 1;
        for (; at < rest.size() && !rest.get(at).is(")"); at++) {
            Token token = rest.get(at);
            if (at % 2 == 0 ? !token.is(",") : !token.isWord() && !token.is("...")) {
                throw token.fault("expected %s, but found %s"
                        .formatted(at % 2 == 0 ? "',' or ')'" : "a parameter's name", token.shown()));
            }
            if (at % 2 == 1) {
                parameters.add(token.is("...") ? REST : token.text());
            }
            if (parameters.size() > CodeLimits.NESTING) {
                throw CodeLimits.past(name.place(), "this macro", CodeLimits.NESTING, "parameters");
            }
        }
        if (at == rest.size()) {
            throw name.fault("expected ')' after the parameters of the macro " + name.text());
        }
        defined.put(name.text(), new Macro(parameters, rest.subList(at + 1, rest.size())));
    }

    List<Token> expand(List<Token> tokens) {
        Deque<Token> input = new ArrayDeque<>(tokens);
        List<Token> output = new ArrayList<>();
        while (hasMore(input)) {
            Token token = take(input);
            Macro macro = token.kind() == Token.Kind.WORD ? defined.get(token.text()) : null;
            if (macro == null
                    || (macro.parameters() != null
                            && !(hasMore(input) && input.getFirst().is("(")))) {
                output.add(
                        token.is("__LINE__")
                                ? token.as(Token.Kind.NUMBER, "" + token.place().line())
                                : token);
                continue;
            }
            if (++depth + busy.size() > CodeLimits.NESTING) {
                throw CodeLimits.past(
                        token.place(), "the macro " + token.text(), CodeLimits.NESTING, "macros inside each other");
            }
            List<Token> body = substitute(token, macro, input);
            depth--;
            busy.add(token.text());
            input.push(token.as(Token.Kind.END, token.text()));
            for (int i = body.size() - 1; i >= 0; i--) {
                input.push(body.get(i));
            }
        }
        return output;
    }

    private boolean hasMore(Deque<Token> input) {
        while (!input.isEmpty() && input.getFirst().kind() == Token.Kind.END) {
            busy.remove(input.pop().text());
        }
        return !input.isEmpty();
    }

    private Token take(Deque<Token> input) {
        Token token = input.pop();
        return token.kind() == Token.Kind.WORD && busy.contains(token.text())
                ? token.as(Token.Kind.SPENT_WORD, token.text())
                : token;
    }

    private List<Token> substitute(Token name, Macro macro, Deque<Token> input) {
        Map<String, List<Token>> arguments = new HashMap<>();
        Place place = macro.parameters() == null
                ? name.place()
                : name.place().to(readArguments(name, macro.parameters(), input, arguments));
        String origin = name.macro().isEmpty() ? name.text() : name.macro();
        List<Token> body = macro.body();
        List<Token> result = new ArrayList<>();
        boolean hasLeft = false;
        for (int i = 0; i < body.size(); i++) {
            boolean pasted = body.get(i).is("##") && i > 0 && i + 1 < body.size();
            Token token = body.get(pasted ? ++i : i);
            List<Token> argument = arguments.get(token.text());
            List<Token> piece;
            if (token.is("#")
                    && i + 1 < body.size()
                    && arguments.containsKey(body.get(i + 1).text())) {
                piece = List.of(
                        new Token(Token.Kind.STRING, '"' + body.get(++i).text() + '"', place, false, true, origin));
            } else if (argument == null) {
                piece = List.of(new Token(token.kind(), token.text(), place, false, token.spaced(), origin));
            } else {
                piece = pasted || (i + 1 < body.size() && body.get(i + 1).is("##")) ? argument : expand(argument);
            }
            count(name, 1 + (argument == null ? 0 : argument.size() + piece.size()));
            boolean joins = pasted && hasLeft && !piece.isEmpty() && !token.is(REST);
            if (joins) {
                result.add(paste(result.remove(result.size() - 1), piece.get(0)));
            }
            result.addAll(piece.subList(joins ? 1 : 0, piece.size()));
            if (pasted
                    && hasLeft
                    && piece.isEmpty()
                    && token.is(REST)
                    && result.get(result.size() - 1).is(",")) {
                result.remove(result.size() - 1);
                hasLeft = false;
            }
            hasLeft = !piece.isEmpty() || (pasted && hasLeft);
        }
        return result;
    }

    /** Returns the place of the closing bracket. */
    private Place readArguments(
            Token name, List<String> parameters, Deque<Token> input, Map<String, List<Token>> arguments) {
        List<List<Token>> given = new ArrayList<>(List.of(new ArrayList<>()));
        int restAt = parameters.indexOf(REST);
        input.pop();
        int open = 1;
        while (hasMore(input)) {
            Token token = take(input);
            count(name, 1);
            open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (open == 0) {
                int count = parameters.isEmpty()
                                && given.size() == 1
                                && given.get(0).isEmpty()
                        ? 0
                        : given.size();
                if (count != parameters.size() && count != restAt) {
                    throw name.fault("the macro %s takes %s, not %s"
                            .formatted(name.text(), Counts.of(parameters.size(), "argument"), count));
                }
                for (int i = 0; i < parameters.size(); i++) {
                    arguments.put(parameters.get(i), i < count ? given.get(i) : List.of());
                }
                return token.place();
            }
            if (open == 1 && token.is(",") && given.size() - 1 != restAt) {
                given.add(new ArrayList<>());
            } else {
                given.get(given.size() - 1).add(token);
            }
        }
        throw name.fault("expected ')' to end the arguments of the macro " + name.text());
    }

    private static Token paste(Token left, Token right) {
        String text = left.text() + right.text();
        if (text.length() > CodeLimits.WORD_CHARACTERS) {
            throw CodeLimits.past(left.place(), "the word that ## makes", CodeLimits.WORD_CHARACTERS, "characters");
        }
        List<Token> tokens = Lexer.tokens(text);
        if (tokens.size() != 2) {
            throw left.fault("## makes '" + text + "', which is not one name, number or symbol");
        }
        return left.as(tokens.get(0).kind(), text);
    }

    private void count(Token name, int tokens) {
        tokensMoved += tokens;
        if (tokensMoved > CodeLimits.MACRO_TOKENS) {
            throw CodeLimits.past(
                    name.place(), "what the macros expand to", CodeLimits.MACRO_TOKENS, "words and symbols");
        }
    }
}
