package dev.optweave.weave.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.weave.code.Position;
import org.jspecify.annotations.Nullable;

/**
 * A remark at its place in a module. One that was made in a function before that was inlined is
 * placed once for each copy.
 *
 * @param position its file is -1 if the debug information doesn't name it
 * @param function null if the module has no code left for it, or if the record doesn't tell which
 * @param scope the copy that it is about, or -1 if that is unknown: of a loop, the one that holds
 *     the loop statement; of a call that was inlined, the call's own
 * @param loop the loop statement that it is about or lies in
 * @param isSystemNoise whether it is about the inside of a system header
 */
public record Placed(
    Remark remark,
    Position position,
    @Nullable Function function,
    int scope,
    @Nullable Position loop,
    boolean isSystemNoise) {}
