package dev.optweave.trace;

import java.io.Serializable;

/**
 * A quantity that is read from time to time.
 *
 * @param unit "" if it has none
 */
public record Counter(String name, String unit) implements Serializable {}
