package org.splitswap.runtime.lang;

/** A variable's name, and its value as text. */
public record Variable(String name, String value) {}
