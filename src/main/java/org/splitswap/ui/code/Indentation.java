package org.splitswap.ui.code;

import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What Enter, Tab and a closing brace do to a text.
 *
 * @param width the spaces of one level
 * @param opener a line that ends in this starts a deeper level
 */
record Indentation(int width, String opener) {
    /** The text from {@code from} to {@code to} becomes {@code text}, and then {@code anchor} to {@code caret} is selected. */
    record Edit(int from, int to, String text, int anchor, int caret) {
        static Edit typing(int from, int to, String text) {
            return new Edit(from, to, text, from + text.length(), from + text.length());
        }
    }

    /** A new line as deep as this one, or a level deeper. Between two braces, the closing one gets a line of its own. */
    Edit enter(String text, int from, int to) {
        String before = text.substring(startOfLine(text, from), from);
        String newLine = "\n" + marginAt(text, from);
        boolean opens = before.replaceFirst("//.*", "").stripTrailing().endsWith(opener);
        String typed = opens ? newLine + " ".repeat(width) : newLine;
        return new Edit(
                from,
                to,
                opens && text.startsWith("}", to) ? typed + newLine : typed,
                from + typed.length(),
                from + typed.length());
    }

    /** Spaces up to the next level or, with a selection, a level more for each of its lines. */
    Edit tab(String text, int from, int to) {
        return from == to
                ? Edit.typing(from, to, " ".repeat(width - (from - startOfLine(text, from)) % width))
                : eachLine(text, from, to, line -> line.isEmpty() ? line : " ".repeat(width) + line);
    }

    /** A level less for each line of the selection. */
    Edit backTab(String text, int from, int to) {
        return eachLine(text, from, to, this::shallower);
    }

    /** A brace that starts a line goes back to the depth of the line that opened its block. */
    Edit closingBrace(String text, int from, int to) {
        int start = startOfLine(text, from);
        int open = start;
        for (int depth = 1; depth > 0 && --open >= 0; ) {
            depth += text.charAt(open) == '}' ? 1 : text.charAt(open) == '{' ? -1 : 0;
        }
        if (open < 0 || !text.substring(start, from).isBlank()) {
            return Edit.typing(from, to, "}");
        }
        return Edit.typing(start, to, marginAt(text, open) + "}");
    }

    /** The spaces that start a line or, if it ends parentheses from an earlier one, as a kernel's parameters do, that one. */
    private static String marginAt(String text, int position) {
        int start = startOfLine(text, position);
        int at = position;
        int unmatched = 0;
        while (at > start || (unmatched > 0 && at > 0)) {
            char letter = text.charAt(--at);
            unmatched = Math.max(0, unmatched + (letter == ')' ? 1 : letter == '(' ? -1 : 0));
        }
        String from = text.substring(unmatched > 0 ? start : startOfLine(text, at), position);
        return from.substring(0, from.length() - from.stripLeading().length());
    }

    private String shallower(String line) {
        return line.replaceFirst("^(\\t| {1," + width + "})", "");
    }

    private static Edit eachLine(String text, int from, int to, UnaryOperator<String> change) {
        int start = startOfLine(text, from);
        int lineEnd = text.indexOf('\n', from < to ? to - 1 : to);
        int end = lineEnd < 0 ? text.length() : lineEnd;
        String changed = Stream.of(text.substring(start, end).split("\n", -1))
                .map(change)
                .collect(Collectors.joining("\n"));
        int caret = Math.max(start, to + changed.length() - (end - start));
        return new Edit(start, end, changed, from == to ? caret : start, caret);
    }

    private static int startOfLine(String text, int position) {
        return text.lastIndexOf('\n', position - 1) + 1;
    }
}
