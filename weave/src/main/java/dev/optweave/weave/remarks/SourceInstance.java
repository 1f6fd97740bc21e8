package dev.optweave.weave.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Position;

/** One copy of a source loop, which may have no machine loop left. */
public record SourceInstance(Function function, int scope, Position statement) {}
