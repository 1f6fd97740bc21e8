package dev.optweave.source.tree;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.source.commands.CompileCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Merges units into one tree. A root is shared only once it has been compared node by node.
 * Everything is numbered as the units first use it, so the same units in the same order give the
 * same tree, whether they were parsed now or taken from an earlier tree.
 */
public final class Merger {
  private final Forest merged = new Forest();
  private final List<SourceFile> files = new ArrayList<>();
  private final Map<Path, List<Integer>> versionsOfFile = new HashMap<>();
  private final BitSet projectFiles = new BitSet();
  private final List<Unit> units = new ArrayList<>();
  private final PairIndex sizesAndHashes = new PairIndex();
  private final IntList rootOfHash = new IntList();

  private final SyntaxTree previous;
  private final Translation fromPrevious;

  // For the previous tree's files and roots: the new number plus one, or 0.
  private final int[] previousFiles;
  private final int[] previousRoots;

  /** The previous tree is where {@link #keep} takes units from. */
  public Merger(SyntaxTree previous) {
    this.previous = previous;
    previousFiles = new int[previous.files().size()];
    previousRoots = new int[previous.nodeCount()];
    fromPrevious = new Translation(previous.forest, merged, this::previousFile);
  }

  public static SyntaxTree empty() {
    return new SyntaxTree(new Forest(), List.of(), List.of());
  }

  public void add(CompileCommand command, UnitTree unit) {
    int[] ids = unit.files().stream().mapToInt(this::intern).toArray();
    int[] uses = new int[ids.length];
    Arrays.setAll(uses, i -> ids[i] * 2 + (unit.files().get(i).isSystem() ? 1 : 0));
    Translation translation = new Translation(unit.forest(), merged, file -> ids[file]);
    IntList runs = new IntList();
    for (int i = 0; i < unit.roots().size(); i++) {
      int root = unit.roots().get(i);
      if (root >= 0) {
        unit.earlier().add(merge(translation, root));
      }
      extend(runs, root >= 0 ? unit.earlier().last() : unit.earlier().get(~root));
    }
    add(new Unit(command, unit.error(), uses, runs.toArray()));
  }

  /** Takes a unit of the previous tree as it is. */
  public void keep(CompileCommand command, Unit unit) {
    int[] uses =
        Arrays.stream(unit.fileUses).map(u -> previousFile(u >> 1) * 2 + (u & 1)).toArray();
    IntList runs = new IntList();
    for (int root : previous.roots(unit)) {
      if (previousRoots[root] == 0) {
        previousRoots[root] = merge(fromPrevious, root) + 1;
      }
      extend(runs, previousRoots[root] - 1);
    }
    add(new Unit(command, unit.error(), uses, runs.toArray()));
  }

  /** A file is the system's if every unit that reads it takes it to be. */
  public SyntaxTree finish() {
    merged.strings().trim();
    merged.symbols().trim();
    merged.shapes().trim();
    List<SourceFile> judged =
        IntStream.range(0, files.size())
            .mapToObj(
                i ->
                    new SourceFile(files.get(i).path(), files.get(i).bytes(), !projectFiles.get(i)))
            .toList();
    return new SyntaxTree(merged, judged, units);
  }

  private void add(Unit unit) {
    units.add(unit);
    for (int use : unit.fileUses) {
      if ((use & 1) == 0) {
        projectFiles.set(use >> 1);
      }
    }
  }

  private void extend(IntList runs, int root) {
    if (!runs.isEmpty() && runs.last() == root) {
      runs.removeLast();
    } else {
      runs.add(root);
    }
    runs.add(root + merged.nodes().size(root));
  }

  private int merge(Translation translation, int root) {
    Nodes from = translation.from.nodes();
    int size = from.size(root);
    long hash = 0;
    for (int node = root; node < root + size; node++) {
      long place = ((long) from.start(node) << 32) | translation.shape(from.shape(node));
      hash = Long.rotateLeft((hash + place) * 0x9e3779b97f4a7c15L, 29) + from.length(node);
    }
    int id = sizesAndHashes.intern(size, hash);
    if (id < rootOfHash.size() && isSame(translation, root, rootOfHash.get(id))) {
      return rootOfHash.get(id);
    }
    int copy = merged.nodes().count();
    if (id == rootOfHash.size()) {
      rootOfHash.add(copy);
    }
    for (int node = root; node < root + size; node++) {
      int shape = translation.shape(from.shape(node));
      merged.nodes().add(shape, from.start(node), from.length(node), from.size(node));
    }
    return copy;
  }

  private boolean isSame(Translation translation, int root, int known) {
    Nodes from = translation.from.nodes();
    Nodes to = merged.nodes();
    for (int i = 0, size = from.size(root); i < size; i++) {
      if (translation.shape(from.shape(root + i)) != to.shape(known + i)
          || from.start(root + i) != to.start(known + i)
          || from.length(root + i) != to.length(known + i)
          || from.size(root + i) != to.size(known + i)) {
        return false;
      }
    }
    return true;
  }

  private int previousFile(int file) {
    if (previousFiles[file] == 0) {
      previousFiles[file] = intern(previous.files().get(file)) + 1;
    }
    return previousFiles[file] - 1;
  }

  /** A file that is edited while units are parsed has several versions. */
  private int intern(SourceFile file) {
    List<Integer> versions = versionsOfFile.computeIfAbsent(file.path(), _ -> new ArrayList<>());
    for (int version : versions) {
      if (Arrays.equals(files.get(version).bytes(), file.bytes())) {
        return version;
      }
    }
    versions.add(files.size());
    files.add(file);
    return files.size() - 1;
  }
}
