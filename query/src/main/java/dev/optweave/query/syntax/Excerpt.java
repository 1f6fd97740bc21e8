package dev.optweave.query.syntax;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.query.words.Words;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.Trivia;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some of a tree's nodes. A row is made when it is asked for, as there may be millions. */
final class Excerpt extends AbstractList<SyntaxNode> implements RandomAccess {
  private record Aside(SourceFile file, Trivia trivia) {}

  private final SyntaxTree tree;
  private final int firstLine;
  private final int lastLine;
  private final int deepest;
  private final List<Aside> asides = new ArrayList<>();

  // For each row: a node, or the complement of an aside's index; its parent; its depth.
  private final IntList nodes = new IntList();
  private final IntList parents = new IntList();
  private final IntList depths = new IntList();

  Excerpt(SyntaxTree tree, int firstLine, int lastLine, int deepest) {
    this.tree = tree;
    this.firstLine = firstLine;
    this.lastLine = lastLine;
    this.deepest = deepest;
  }

  void add(Words path, @Nullable String function) {
    List<SourceFile> files = tree.files();
    BitSet chosen = new BitSet();
    IntList[] tops = new IntList[files.size()];
    for (int i = 0; i < tops.length; i++) {
      SourceFile file = files.get(i);
      chosen.set(i, path.isEmpty() ? !file.isSystem() : path.match(file.path().toString()));
      tops[i] = new IntList();
    }
    if (chosen.isEmpty()) {
      throw new InputException("the model has no such file; --by file lists the project's");
    }
    (function == null ? tree.roots() : functions(function, chosen))
        .filter(top -> chosen.get(tree.file(top)))
        .forEach(top -> tops[tree.file(top)].add(top));
    chosen.stream()
        .filter(i -> function == null || !tops[i].isEmpty())
        .boxed()
        .sorted(Comparator.comparing(i -> files.get(i).path()))
        .forEach(i -> addFile(files.get(i), tops[i].toArray(), function == null));
  }

  @Override
  public int size() {
    return nodes.size();
  }

  @Override
  public SyntaxNode get(int row) {
    int node = nodes.get(row);
    if (node < 0) {
      return SyntaxNode.of(asides.get(~node).file(), asides.get(~node).trivia());
    }
    int parent = parents.get(row);
    return SyntaxNode.of(tree, node, parent, depths.get(row), role(node, parent));
  }

  /** Those of just that name, if there are any. */
  private IntStream functions(String name, BitSet files) {
    Words words = new Words(name);
    int[] found =
        IntStream.range(0, tree.nodeCount())
            .filter(n -> tree.is(n, Trait.DEFINITION) && tree.kind(n).isFunction())
            .filter(n -> files.get(tree.file(n)) && words.match(qualifiedName(n)))
            .toArray();
    if (found.length == 0) {
      throw new InputException(
          "the tree defines no function " + name + "; --by function lists them");
    }
    int[] exact =
        Arrays.stream(found)
            .filter(n -> tree.name(n).equals(name) || qualifiedName(n).equals(name))
            .toArray();
    return Arrays.stream(exact.length > 0 ? exact : found);
  }

  private String qualifiedName(int node) {
    return tree.entity(node) == NONE ? "" : tree.entities().qualifiedName(tree.entity(node));
  }

  private void addFile(SourceFile file, int[] tops, boolean isWhole) {
    SourceLanguage language = SourceLanguage.of(file.path());
    boolean isFortran = language.isFortran();
    List<Trivia> trivia = isFortran ? List.of() : file.trivia();
    int next = 0;
    int reach = 0;
    for (int top :
        Arrays.stream(tops).boxed().sorted(Comparator.comparingInt(tree::start)).toList()) {
      for (; next < trivia.size() && trivia.get(next).start() <= tree.start(top); next++) {
        addAside(file, trivia.get(next), isWhole ? file.size() : reach);
      }
      addTree(top);
      reach = Math.max(reach, tree.end(top));
    }
    for (Trivia rest : trivia.subList(next, trivia.size())) {
      addAside(file, rest, isWhole ? file.size() : reach);
    }
  }

  private void addAside(SourceFile file, Trivia trivia, int before) {
    if (trivia.start() < before && isOnLines(file.line(trivia.start()))) {
      addRow(~asides.size(), NONE, 0);
      asides.add(new Aside(file, trivia));
    }
  }

  private void addTree(int top) {
    IntList above = new IntList();
    int node = top;
    while (node < tree.after(top)) {
      while (!above.isEmpty() && tree.after(above.last()) <= node) {
        above.removeLast();
      }
      if (isOnLines(tree.line(node))) {
        addRow(node, above.isEmpty() ? tree.parent(top) : above.last(), above.size());
      }
      above.add(node);
      node = above.size() > deepest ? tree.after(node) : node + 1;
    }
  }

  private boolean isOnLines(int line) {
    return line >= firstLine && line <= lastLine;
  }

  private void addRow(int node, int parent, int depth) {
    nodes.add(node);
    parents.add(parent);
    depths.add(depth);
  }

  private @Nullable String role(int node, int parent) {
    Kind kind = parent == NONE ? Kind.EMPTY : tree.kind(parent);
    if (kind == Kind.IF || kind == Kind.SWITCH || kind.isLoop()) {
      Parts.Control it = Parts.control(tree, parent);
      int index =
          List.of(it.init(), it.variable(), it.condition(), it.step(), it.body(), it.otherwise())
              .indexOf(node);
      return index < 0
          ? null
          : List.of("init", "variable", "condition", "step", "body", "else").get(index);
    } else if ((kind == Kind.CALL || kind == Kind.CONSTRUCT) && tree.kind(node).isExpression()) {
      if (node == Parts.callee(tree, parent)) {
        return "callee";
      }
      return node == Parts.receiver(tree, parent) ? "receiver" : "argument";
    }
    return tree.kind(node).isExpression()
            && (kind == Kind.VARIABLE || kind == Kind.FIELD)
            && node == Parts.initializer(tree, parent)
        ? "initializer"
        : null;
  }
}
