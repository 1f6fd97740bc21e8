package dev.optweave.binary.dwarf;

import java.util.List;

/**
 * A parameter or local variable of one copy of a function.
 *
 * @param scope the function or inlined call that it belongs to, an index of the unit's scopes. An
 *     inlined call that left no code is no scope, so its variables count as locals of its caller.
 * @param type as source code would have it, such as "const double *"
 * @param file an id of {@link DebugInfo#files}, or -1
 * @param spans where its value is. There are none if it was optimized out.
 */
public record Variable(
    String name, int scope, boolean parameter, String type, int file, int line, List<Span> spans) {}
