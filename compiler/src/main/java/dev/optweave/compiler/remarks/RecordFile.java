package dev.optweave.compiler.remarks;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one file of records holds.
 *
 * @param version of the compiler, if the format records it
 * @param remarks in the compiler's order; the reasons for one refusal have the most telling first
 * @param dropped how many records were left out as being of no use to a programmer
 * @param damage why reading stopped early, if it did; the remarks up to there are kept
 */
public record RecordFile(
    Path path,
    String compiler,
    @Nullable String version,
    List<Remark> remarks,
    long dropped,
    @Nullable String damage) {}
