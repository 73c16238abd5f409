package org.splitswap.ui.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.runtime.lang.Highlighter;
import org.splitswap.runtime.lang.Library;
import org.splitswap.runtime.pipeline.loop.HostLoops;

/** What an editor knows of a language: its colours, how it is indented, and the calls that it has help for. */
public final class Syntax {
    private static final Indentation BRACES = new Indentation(4, "{");

    private static final Pattern JAVA = Pattern.compile(
            "(?<COMMENT>//.*|/\\*(?s:.*?)\\*/)|(?<STRING>\"[^\"\\n]*\")|(?<NUMBER>\\b\\d+\\b)"
                    + "|(?<KEYWORD>\\b(?:boolean|else|false|finally|for|if|instanceof|int|long|new|private|public|return|static|throw|true|try|void|while)\\b)");

    private static final Pattern YAML =
            Pattern.compile("(?<COMMENT>(?<!\\S)#(?!define|if|else|elif|endif).*)|(?<STRING>\"[^\"\\n]*\")"
                    + "|(?<KEYWORD>(?<![\\w-])[\\w-]++(?=:(?!\\S)))|(?<NUMBER>(?<![\\w.-])\\d[\\w.]*+)");

    /** The groups of both patterns. */
    private static final List<Highlighter.Kind> GROUPS = List.of(
            Highlighter.Kind.COMMENT, Highlighter.Kind.STRING, Highlighter.Kind.KEYWORD, Highlighter.Kind.NUMBER);

    private final Function<String, List<Highlighter.Span>> colours;
    private final Indentation indentation;
    private final List<Library.Function> calls;

    private Syntax(
            Function<String, List<Highlighter.Span>> colours, Indentation indentation, List<Library.Function> calls) {
        this.colours = colours;
        this.indentation = indentation;
        this.calls = calls;
    }

    public static Syntax hostLoop() {
        Library library = HostLoops.library();
        return new Syntax(text -> Highlighter.spans(text, library), BRACES, library.functions());
    }

    public static Syntax kernel() {
        return new Syntax(Highlighter::kernelSpans, BRACES, List.of());
    }

    public static Syntax java() {
        return new Syntax(text -> matches(JAVA, text), BRACES, List.of());
    }

    public static Syntax yaml() {
        return new Syntax(text -> matches(YAML, text), new Indentation(2, ":"), List.of());
    }

    public List<Library.Function> calls() {
        return calls;
    }

    /** The call whose name is at a place in a text, or else the innermost whose arguments are. */
    public Optional<Library.Function> callAround(String text, int position) {
        Optional<Library.Function> found = callNamedAt(text, position);
        int depth = 0;
        for (int at = Math.min(position, text.length()) - 1;
                found.isEmpty() && at >= 0 && ";{}".indexOf(text.charAt(at)) < 0;
                at--) {
            depth += text.charAt(at) == ')' ? 1 : text.charAt(at) == '(' ? -1 : 0;
            if (depth < 0) {
                depth = 0;
                found = callNamedAt(text, at);
            }
        }
        return found;
    }

    /** The call whose name has this place in it, or at either end. */
    Optional<Library.Function> callNamedAt(String text, int position) {
        int start = Math.min(position, text.length());
        int end = start;
        while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
            start--;
        }
        while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
            end++;
        }
        String word = text.substring(start, end);
        return calls.stream().filter(call -> call.name().equals(word)).findFirst();
    }

    /** A call's signature, and under it what it does. */
    public static String help(Library.Function call) {
        return call.signature() + "\n" + call.help();
    }

    List<Highlighter.Span> spans(String text) {
        return colours.apply(text);
    }

    Indentation indentation() {
        return indentation;
    }

    private static List<Highlighter.Span> matches(Pattern pattern, String text) {
        List<Highlighter.Span> spans = new ArrayList<>();
        Matcher match = pattern.matcher(text);
        while (match.find()) {
            GROUPS.stream()
                    .filter(kind -> match.group(kind.name()) != null)
                    .forEach(kind -> spans.add(new Highlighter.Span(match.start(), match.end(), kind)));
        }
        return spans;
    }
}
