package dev.optweave.core;

/** Numbers distinct strings. */
public final class StringPool extends Interned<String> {}
