package dev.optweave.query.explain;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Topic;

/**
 * Why the compiler refused something.
 *
 * @param cause inferred from the text
 * @param meaning the cause in plain words
 * @param text in the compiler's words
 */
public record Reason(Topic topic, Cause cause, String meaning, String text) {}
