package dev.optweave.source.tree;

import dev.optweave.core.IntList;
import java.util.List;

/**
 * One unit as a parser gives it.
 *
 * @param files the unit's source first
 * @param roots each is a node of the forest, or the complement of an index into {@code earlier}
 * @param earlier where the roots of this parser's forests lie in the merged tree, in the order in
 *     which it gave them. The {@link Merger} adds to it
 * @param error empty if there is none
 */
public record UnitTree(
    List<SourceFile> files, Forest forest, IntList roots, IntList earlier, String error) {
  public static UnitTree withoutNodes(List<SourceFile> files, String error) {
    return new UnitTree(files, new Forest(), new IntList(), new IntList(), error);
  }
}
