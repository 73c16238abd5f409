package org.splitswap.ui.model;

/** Something to tell the user, beside the run. */
public record Notice(String text, boolean isError) {}
