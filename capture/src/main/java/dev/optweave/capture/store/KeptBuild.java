package dev.optweave.capture.store;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was kept for one program, library or object file.
 *
 * @param linkRecords the records of link-time optimization
 * @param linkDirectory where the linker ran; null for an object file
 * @param linkArguments the compiler that linked, and its arguments; none if they weren't kept
 */
public record KeptBuild(
    List<KeptUnit> units,
    List<Path> linkRecords,
    @Nullable Path linkDirectory,
    List<String> linkArguments) {}
