package dev.optweave.capture.store;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The compilation of one source file. Records and the transformed form may be gzipped.
 *
 * @param source an absolute path
 * @param arguments the real compiler and its arguments as the build gave them, response files
 *     expanded. They may name other sources too
 * @param transformed gcc's optimized GIMPLE, or optimized LLVM IR as text
 */
public record KeptUnit(
    Path source,
    Path directory,
    List<String> arguments,
    List<Path> records,
    @Nullable Path transformed) {}
