package org.splitswap.ui.model;

import java.util.Optional;

/** Something to tell the user, beside the run, and perhaps a way on from there. */
public record Notice(String text, boolean isError, Optional<Offer> offer) {
    /** A button's words, and what it does. */
    public record Offer(String words, Runnable action) {}

    public Notice(String text, boolean isError) {
        this(text, isError, Optional.empty());
    }
}
