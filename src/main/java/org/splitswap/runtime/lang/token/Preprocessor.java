package org.splitswap.runtime.lang.token;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.splitswap.base.Keywords;

/** Obeys the lines that start with #, and expands the macros in the others. */
public final class Preprocessor {
    /** What these declare is either built in, or refused with a reason where it is used. */
    private static final List<String> HEADERS = List.of(
            "stdbool.h",
            "stddef.h",
            "stdint.h",
            "limits.h",
            "float.h",
            "math.h",
            "stdlib.h",
            "stdio.h",
            "string.h",
            "assert.h",
            "inttypes.h");

    private static final List<String> DIRECTIVES =
            List.of("define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "include", "pragma", "error");

    /** An #if whose #endif is still to come. */
    private static final class Open {
        final Token directive;
        boolean active;
        boolean decided;
        boolean hadElse;

        Open(Token directive) {
            this.directive = directive;
        }
    }

    private final Macros macros = new Macros();
    private final Deque<Open> open = new ArrayDeque<>();
    private final List<Token> unexpanded = new ArrayList<>();
    private final List<Token> output = new ArrayList<>();
    private final BitSet leftOut = new BitSet();
    private final boolean onlyConditionals;

    private Preprocessor(String text, Map<String, String> given, boolean onlyConditionals) {
        this.onlyConditionals = onlyConditionals;
        if (text.length() > CodeLimits.CHARACTERS) {
            throw CodeLimits.past(Place.START, "the program", CodeLimits.CHARACTERS, "characters");
        }
        given.forEach(macros::define);
        List<Token> tokens = Lexer.tokens(text);
        int at = 0;
        while (tokens.get(at).kind() != Token.Kind.END) {
            List<Token> line = new ArrayList<>();
            int first = tokens.get(at).place().line();
            do {
                Token token = tokens.get(at++);
                if (token.kind() == Token.Kind.OPEN_COMMENT) {
                    throw neverClosed(token);
                }
                if (token.kind() != Token.Kind.COMMENT) {
                    line.add(token);
                }
            } while (!tokens.get(at).startsLine());
            Token last = tokens.get(at - 1);
            int end = last.place().line() + (int) last.text().lines().count();
            boolean wasActive = active();
            if (read(line) || !wasActive) {
                leftOut.set(first, active() ? end : tokens.get(at).place().line() + 1);
            }
        }
        if (!open.isEmpty()) {
            throw open.getFirst()
                    .directive
                    .fault("this #" + open.getFirst().directive.text() + " has no #endif");
        }
        flush();
    }

    /** The tokens that the parser reads. The last one is the end. */
    public static List<Token> tokens(String text, Map<String, String> macros) {
        List<Token> expanded = new Preprocessor(text, macros, false).output;
        List<Token> tokens = new ArrayList<>();
        for (int i = 0; i < expanded.size(); i++) {
            Token token = expanded.get(i);
            if (token.is("_Pragma")
                    && i + 3 < expanded.size()
                    && expanded.get(i + 1).is("(")
                    && expanded.get(i + 3).is(")")) {
                i += 3;
            } else {
                requireSense(token);
                tokens.add(token);
            }
        }
        Place end = tokens.isEmpty()
                ? Place.START
                : tokens.get(tokens.size() - 1).place().after();
        tokens.add(new Token(Token.Kind.END, "", end, true, true, ""));
        return tokens;
    }

    /** The numbers of the lines that are conditional directives, or lie in a branch that is not taken. */
    public static BitSet linesLeftOut(String text, Map<String, String> macros) {
        return new Preprocessor(text, macros, true).leftOut;
    }

    static void requireSense(Token token) {
        if (token.kind() == Token.Kind.STRAY) {
            throw Literals.stray(token);
        }
        if (token.kind() != Token.Kind.STRING && token.text().length() > CodeLimits.WORD_CHARACTERS) {
            throw CodeLimits.past(token.place(), "this word", CodeLimits.WORD_CHARACTERS, "characters");
        }
    }

    private static CodeFault neverClosed(Token comment) {
        Place place = comment.place();
        return new CodeFault(
                new Place(place.offset(), place.line(), place.column(), 2),
                "this comment is never closed; expected */");
    }

    private boolean active() {
        return open.isEmpty() || open.getFirst().active;
    }

    /** Returns whether the line is a conditional directive. */
    private boolean read(List<Token> line) {
        if (line.isEmpty() || !line.get(0).is("#")) {
            if (active() && !onlyConditionals) {
                unexpanded.addAll(line);
            }
            return false;
        }
        if (line.size() == 1) {
            return false;
        }
        Token directive = line.get(1);
        List<Token> rest = line.subList(2, line.size());
        switch (directive.text()) {
            case "if", "ifdef", "ifndef" -> {
                Open opened = new Open(directive);
                opened.decided = !active();
                open.push(opened);
                branch(directive, rest);
            }
            case "elif", "else" -> branch(directive, rest);
            case "endif" -> open.remove(innermost(directive));
            default -> {
                if (active()) {
                    obey(directive, rest);
                }
                return false;
            }
        }
        return true;
    }

    private Open innermost(Token directive) {
        if (open.isEmpty()) {
            throw directive.fault("this #" + directive.text() + " has no #if before it");
        }
        return open.getFirst();
    }

    private void branch(Token directive, List<Token> rest) {
        Open current = innermost(directive);
        if (current.hadElse) {
            throw directive.fault("expected #endif: the #if of line %s has had its #else"
                    .formatted(current.directive.place().line()));
        }
        current.hadElse = directive.is("else");
        if (current.hadElse && !rest.isEmpty() && rest.get(0).is("if")) {
            throw directive.fault("write #elif for '#else if'");
        }
        current.active = !current.decided
                && switch (directive.text()) {
                    case "ifdef" -> macros.isDefined(name(directive, rest).text());
                    case "ifndef" -> !macros.isDefined(name(directive, rest).text());
                    case "else" -> true;
                    default -> Condition.holds(directive, rest, macros);
                };
        current.decided |= current.active;
    }

    private void obey(Token directive, List<Token> rest) {
        switch (directive.text()) {
            case "define" -> {
                flush();
                macros.define(name(directive, rest), rest.subList(1, rest.size()));
            }
            case "undef" -> {
                flush();
                macros.undefine(name(directive, rest).text());
            }
            case "pragma", "warning" -> {} // advice to a compiler, which changes no result
            default -> {
                if (!onlyConditionals) {
                    refuseUnlessHarmless(directive, rest);
                }
            }
        }
    }

    private static void refuseUnlessHarmless(Token directive, List<Token> rest) {
        String text = rest.stream()
                .map(token -> (token.spaced() ? " " : "") + token.text())
                .collect(Collectors.joining())
                .strip();
        Place place = rest.isEmpty()
                ? directive.place()
                : directive.place().to(rest.get(rest.size() - 1).place());
        if (directive.is("error")) {
            throw new CodeFault(place, text.isEmpty() ? "the program stops itself with #error" : text);
        }
        if (!directive.is("include")) {
            throw directive.fault("#%s is not a directive that SplitSwap knows%s"
                    .formatted(
                            directive.text(),
                            Keywords.nearest(directive.text(), DIRECTIVES)
                                    .map(near -> "; did you mean #" + near + "?")
                                    .orElse("; a comment starts with //")));
        }
        rest.forEach(Preprocessor::requireSense);
        if (text.matches("(?i).*(cuda|device_launch|cl/cl|opencl).*")) {
            throw new CodeFault(
                    place,
                    "%s is a header of %s, which is not used here: all that a program can call is built in, so leave this line out"
                            .formatted(
                                    text, text.matches("(?i).*(cuda|device_launch).*") ? "CUDA" : "OpenCL's host API"));
        }
        if (!HEADERS.contains(text.replaceAll("[<>\"]", ""))) {
            throw CodeFault.outsideSubset(
                    place,
                    ("#include " + text).strip(),
                    "a program is one file, and all that it can call is built in, so leave this line out");
        }
    }

    private static Token name(Token directive, List<Token> rest) {
        if (rest.isEmpty() || !rest.get(0).isWord()) {
            throw directive.fault("expected a macro's name after #" + directive.text());
        }
        return rest.get(0);
    }

    private void flush() {
        output.addAll(macros.expand(unexpanded));
        unexpanded.clear();
    }
}
