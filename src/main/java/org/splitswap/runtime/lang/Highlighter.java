package org.splitswap.runtime.lang;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.splitswap.runtime.lang.check.Predefined;
import org.splitswap.runtime.lang.parse.Words;
import org.splitswap.runtime.lang.token.Lexer;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.Symbol;

/** Says which parts of a text an editor colours. It takes any text, however wrong or unfinished. */
public final class Highlighter {
    /** What a span is. A macro is a name that the text defines, or any name in capitals. */
    public enum Kind {
        KEYWORD,
        TYPE,
        CALL,
        NUMBER,
        STRING,
        COMMENT,
        DIRECTIVE,
        MACRO
    }

    /** The characters from the start up to the end, as indexes into the text. */
    public record Span(int start, int end, Kind kind) {}

    private static final Pattern CAPITALS = Pattern.compile("[A-Z][A-Z0-9_]+");

    private final Dialect dialect;
    private final Map<String, Symbol> predefined;
    private final Set<String> macros = new HashSet<>();

    private Highlighter(Dialect dialect) {
        this.dialect = dialect;
        predefined = Predefined.symbols(dialect);
    }

    /** In order, with no overlap. Plain text has no span. */
    public static List<Span> spans(String text, Library library) {
        return new Highlighter(library.dialect(Set.of())).spansOf(text);
    }

    /** The same for OpenCL C. */
    public static List<Span> kernelSpans(String text) {
        return new Highlighter(Dialect.OPENCL).spansOf(text);
    }

    private List<Span> spansOf(String text) {
        List<Token> tokens = Lexer.tokens(text);
        List<Span> spans = new ArrayList<>();
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token next = tokens.get(i + 1);
            if (token.is("#") && token.startsLine()) {
                boolean named = next.isWord() && !next.startsLine();
                spans.add(new Span(
                        token.place().offset(), (named ? next : token).place().end(), Kind.DIRECTIVE));
                if (named && next.is("define")) {
                    macros.add(tokens.get(i + 2).text());
                }
                i += named ? 1 : 0;
            } else {
                kindOf(token, next)
                        .ifPresent(kind -> spans.add(
                                new Span(token.place().offset(), token.place().end(), kind)));
            }
        }
        return spans;
    }

    private Optional<Kind> kindOf(Token token, Token next) {
        return switch (token.kind()) {
            case COMMENT, OPEN_COMMENT -> Optional.of(Kind.COMMENT);
            case NUMBER -> Optional.of(Kind.NUMBER);
            case STRING, CHARACTER -> Optional.of(Kind.STRING);
            case WORD -> kindOfWord(token.text(), next);
            default -> Optional.empty();
        };
    }

    private Optional<Kind> kindOfWord(String word, Token next) {
        if (macros.contains(word) || CAPITALS.matcher(word).matches()) {
            return Optional.of(Kind.MACRO);
        }
        if (Words.isBasicType(word) || predefined.get(word) instanceof Symbol.Typedef) {
            return Optional.of(Kind.TYPE);
        }
        if (Words.isKeyword(word, dialect) || word.equals("true") || word.equals("false")) {
            return Optional.of(Kind.KEYWORD);
        }
        return next.is("(") ? Optional.of(Kind.CALL) : Optional.empty();
    }
}
