package dev.optweave.source.tree;

import dev.optweave.source.commands.CompileCommand;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A translation unit. One in Fortran has its source as its only file, and no nodes. */
public final class Unit {
  private final CompileCommand command;
  private final String error;

  /** Each file's number times two, plus one if this unit takes it for the system's. */
  final int[] fileUses;

  /** Its nodes, as pairs of a first root and the node after the last root's tree. */
  final int[] runs;

  Unit(CompileCommand command, String error, int[] fileUses, int[] runs) {
    this.command = command;
    this.error = error;
    this.fileUses = fileUses;
    this.runs = runs;
  }

  public CompileCommand command() {
    return command;
  }

  /** The first error, with its place, or how libclang crashed; empty if there is none. */
  public String error() {
    return error;
  }

  /** Whether nothing of it could be parsed. After other errors, what clang understood is kept. */
  public boolean isLost() {
    return runs.length == 0 && !error.isEmpty();
  }

  /** The files that it read, its own source first; none if that can't be read. */
  public IntStream files() {
    return Arrays.stream(fileUses).map(use -> use >> 1);
  }

  /** The size of its own tree, before merging. */
  public long nodeCount() {
    long count = 0;
    for (int i = 0; i < runs.length; i += 2) {
      count += runs[i + 1] - runs[i];
    }
    return count;
  }
}
