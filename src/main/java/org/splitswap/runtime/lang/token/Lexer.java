package org.splitswap.runtime.lang.token;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cuts any text into tokens, comments included. It refuses nothing: what makes no sense becomes a stray token. */
public final class Lexer {
    private static final Set<String> SYMBOLS =
            Set.of("<<< ... <<= >>= -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= ## ::".split(" "));
    private static final String SINGLE_SYMBOLS = "()[]{}.,;:?~!+-*/%&|^<>=#";
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final String text;
    private int at;
    private int line = 1;
    private int lineStart;

    private Lexer(String text) {
        this.text = text;
        at = peek(0) == BYTE_ORDER_MARK ? 1 : 0;
        lineStart = at;
    }

    /** The last token is always the end. */
    public static List<Token> tokens(String text) {
        return new Lexer(text).all();
    }

    private List<Token> all() {
        List<Token> tokens = new ArrayList<>();
        boolean startsLine = true;
        boolean spaced = false;
        while (at < text.length()) {
            if (skipLineBreak()) {
                startsLine = true;
                spaced = true;
            } else if (skipSplice() || skipBlank()) {
                spaced = true;
            } else {
                int start = at;
                int firstLine = line;
                int column = at - lineStart + 1;
                Token.Kind kind = scan();
                Place place = new Place(start, firstLine, column, at - start);
                tokens.add(new Token(kind, text.substring(start, at), place, startsLine, spaced, ""));
                spaced = kind == Token.Kind.COMMENT;
                startsLine = false;
            }
        }
        Place end = tokens.isEmpty() ? Place.START : new Place(at, line, at - lineStart + 1, 0);
        tokens.add(new Token(Token.Kind.END, "", end, true, true, ""));
        return tokens;
    }

    private Token.Kind scan() {
        char first = peek(0);
        if (first == '/' && (peek(1) == '/' || peek(1) == '*')) {
            return peek(1) == '/' ? lineComment() : blockComment();
        }
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            return number();
        }
        if (isLetter(first)) {
            while (isLetter(peek(0)) || isDigit(peek(0))) {
                at++;
            }
            return Token.Kind.WORD;
        }
        if (first == '"' || first == '\'') {
            return quoted(first);
        }
        for (int length = 3; length > 1; length--) {
            if (at + length <= text.length() && SYMBOLS.contains(text.substring(at, at + length))) {
                at += length;
                return Token.Kind.SYMBOL;
            }
        }
        at += Character.charCount(text.codePointAt(at));
        return SINGLE_SYMBOLS.indexOf(first) >= 0 ? Token.Kind.SYMBOL : Token.Kind.STRAY;
    }

    private Token.Kind lineComment() {
        while (!atLineEnd()) {
            if (!skipSplice()) {
                at++;
            }
        }
        return Token.Kind.COMMENT;
    }

    private Token.Kind blockComment() {
        at += 2;
        while (at < text.length()) {
            if (text.startsWith("*/", at)) {
                at += 2;
                return Token.Kind.COMMENT;
            }
            if (!skipLineBreak()) {
                at++;
            }
        }
        return Token.Kind.OPEN_COMMENT;
    }

    private Token.Kind number() {
        do {
            at++;
        } while (isLetter(peek(0))
                || isDigit(peek(0))
                || peek(0) == '.'
                || ((peek(0) == '+' || peek(0) == '-') && "eEpP".indexOf(peek(-1)) >= 0));
        return Token.Kind.NUMBER;
    }

    private Token.Kind quoted(char quote) {
        at++;
        boolean escaped = false;
        while (!atLineEnd()) {
            char next = text.charAt(at++);
            if (next == quote && !escaped) {
                return quote == '"' ? Token.Kind.STRING : Token.Kind.CHARACTER;
            }
            escaped = next == '\\' && !escaped;
        }
        return Token.Kind.STRAY;
    }

    private boolean skipLineBreak() {
        if (peek(0) != '\n' && peek(0) != '\r') {
            return false;
        }
        at += peek(0) == '\r' && peek(1) == '\n' ? 2 : 1;
        line++;
        lineStart = at;
        return true;
    }

    /** A backslash joins its line to the next, even if blanks that nobody can see follow it. */
    private boolean skipSplice() {
        if (peek(0) != '\\') {
            return false;
        }
        int start = at;
        do {
            at++;
        } while (isBlank(peek(0)));
        if (skipLineBreak()) {
            return true;
        }
        at = start;
        return false;
    }

    private boolean skipBlank() {
        boolean blank = isBlank(peek(0));
        at += blank ? 1 : 0;
        return blank;
    }

    private boolean atLineEnd() {
        return at >= text.length() || peek(0) == '\n' || peek(0) == '\r';
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
    }

    /** Text from a slide or a web page brings no-break spaces, and spaces of no width. */
    private static boolean isBlank(char c) {
        return c == '\t'
                || c == '\f'
                || c == 0x0B
                || Character.isSpaceChar(c)
                || Character.getType(c) == Character.FORMAT;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return c == '_' || Character.isLetter(c);
    }
}
