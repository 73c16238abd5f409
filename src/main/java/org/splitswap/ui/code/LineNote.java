package org.splitswap.ui.code;

/** A few characters beside a line's number, and what they mean. */
public record LineNote(String text, String help) {
    static final LineNote NONE = new LineNote("", "");

    LineNote paddedTo(int length) {
        return new LineNote(" ".repeat(length - text.length()) + text, help);
    }
}
