package dev.optweave.source.analysis;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.IntList;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.source.program.ProgramClass;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.source.tree.Entities;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Linkage;
import dev.optweave.source.tree.OdrViolation;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds what the project's own C and C++ files define to a program. */
public final class TreeProgram {
  /** One piece of text, which has several nodes if macros or flags change its meaning. */
  private record Text(int entity, int file, int start) {}

  final SyntaxTree tree;
  final Entities entities;
  final ProgramBuilder builder;

  /** By each node that defines one, the function's index. Instances are not among them. */
  final Map<Integer, Integer> functions = new LinkedHashMap<>();

  private final String root;
  private final int[] files;
  private final Map<Integer, Integer> classes = new HashMap<>();

  private TreeProgram(SyntaxTree tree, String root, ProgramBuilder builder) {
    this.tree = tree;
    this.root = root;
    this.builder = builder;
    entities = tree.entities();
    files = new int[tree.files().size()];
    Arrays.fill(files, NONE);
  }

  /** Takes the project's folder, from which keys name its files. */
  public static void add(
      SyntaxTree tree, List<OdrViolation> violations, String root, ProgramBuilder builder) {
    new TreeProgram(tree, root, builder).read(violations);
  }

  private void read(List<OdrViolation> violations) {
    IntStream.range(0, files.length)
        .filter(file -> !tree.files().get(file).isSystem())
        .boxed()
        .sorted(Comparator.comparing(file -> tree.files().get(file).path()))
        .forEach(this::file);
    // The order of the tree's roots is that in which units happened to be parsed.
    int[] roots =
        tree.roots()
            .filter(root -> tree.file(root) != NONE && !tree.source(root).isSystem())
            .filter(
                root ->
                    tree.kind(root).group() != Kind.Group.PREPROCESSOR
                        || tree.kind(root) == Kind.INCLUDE)
            .boxed()
            .sorted(
                Comparator.comparingInt((Integer root) -> file(tree.file(root)))
                    .thenComparingInt(tree::start))
            .mapToInt(Integer::intValue)
            .toArray();
    IntList records = new IntList();
    IntList bodies = new IntList();
    for (int root : roots) {
      if (tree.kind(root) == Kind.INCLUDE && tree.includedFile(root) != NONE) {
        builder.include(file(tree.file(root)), file(tree.includedFile(root)), tree.line(root));
      } else if (!tree.is(root, Trait.INSTANCE)) {
        findDefinitions(root, records, bodies);
      }
    }
    addClasses(records.toArray());
    addFunctions(bodies.toArray());
    new TreeCalls(this).addAll(roots);
    new TreeFindings(this).addAll(roots, records.toArray(), violations);
  }

  /** The program's index for one of the tree's files. */
  int file(int file) {
    if (files[file] == NONE) {
      SourceFile it = tree.files().get(file);
      files[file] =
          builder.file(new ProgramFile(it.path().toString(), it.lineCount(), it.isSystem()));
    }
    return files[file];
  }

  String key(int entity) {
    String usr =
        entities.usr(entity).isEmpty() ? entities.qualifiedName(entity) : entities.usr(entity);
    return entities.file(entity) == NONE
        ? usr
        : usr + " " + relative(tree.files().get(entities.file(entity)).path());
  }

  String relative(Path file) {
    return Program.relative(root, file.toString());
  }

  /**
   * What the programmer wrote: for an instance its template, and for all else the entity itself.
   */
  int written(int entity) {
    int at = entity;
    while (entities.template(at) != NONE && entities.template(at) != at && !isWritten(at)) {
      at = entities.template(at);
    }
    return at;
  }

  private boolean isWritten(int entity) {
    return Arrays.stream(entities.definitions(entity))
        .anyMatch(node -> !tree.is(tree.root(node), Trait.INSTANCE));
  }

  private void findDefinitions(int root, IntList records, IntList bodies) {
    int bodyEnd = root;
    for (int node = root, end = tree.after(root); node < end; node++) {
      Kind kind = tree.kind(node);
      if (kind.group() != Kind.Group.DECLARATION || tree.entity(node) == NONE) {
        continue;
      }
      if (kind.isRecord() && tree.is(node, Trait.DEFINITION)) {
        records.add(node);
      } else if (Body.isDefinedBy(tree, node) || (node >= bodyEnd && holdsLambda(node))) {
        bodies.add(node);
        bodyEnd = Math.max(bodyEnd, tree.after(node));
      }
    }
  }

  /** A lambda outside any function goes by the name of its variable. */
  private boolean holdsLambda(int node) {
    return (tree.kind(node) == Kind.VARIABLE || tree.kind(node) == Kind.FIELD)
        && IntStream.range(node, tree.after(node)).anyMatch(it -> tree.kind(it) == Kind.LAMBDA);
  }

  private void addClasses(int[] records) {
    Set<Text> seen = new HashSet<>();
    for (int node : records) {
      int entity = tree.entity(node);
      if (tree.name(node).isEmpty() || !seen.add(text(node))) {
        continue;
      }
      String key =
          classes.containsKey(entity)
              ? key(entity) + " " + relative(tree.source(node).path())
              : key(entity);
      int index =
          builder.type(
              new ProgramClass(
                  key,
                  entities.qualifiedName(entity),
                  ProgramClass.Kind.valueOf(tree.kind(node).name()),
                  file(tree.file(node)),
                  tree.line(node),
                  tree.lastLine(node)));
      classes.putIfAbsent(entity, index);
      for (int child : tree.children(node)) {
        if (tree.kind(child) == Kind.BASE) {
          addBase(index, entity, child);
        }
      }
    }
  }

  private void addBase(int index, int derived, int node) {
    int named = tree.entity(node);
    // A base that depends on the template's parameters is known only by the template that it names.
    for (int child : named == NONE ? tree.children(node) : new int[0]) {
      named =
          named == NONE && tree.kind(child) == Kind.TEMPLATE_REFERENCE ? tree.entity(child) : named;
    }
    boolean virtual = tree.is(node, Trait.VIRTUAL);
    if (named == NONE || !entities.kind(named).isRecord()) {
      String name =
          tree.text(node)
              .replaceAll("\\b(public|protected|private|virtual)\\b", "")
              .replaceAll("\\s+", " ")
              .strip();
      builder.base(index, name, name, virtual);
    } else if (written(named) != derived) {
      builder.base(index, key(written(named)), entities.qualifiedName(written(named)), virtual);
    }
  }

  private void addFunctions(int[] bodies) {
    Map<Text, Integer> seen = new HashMap<>();
    for (int node : bodies) {
      functions.put(node, seen.computeIfAbsent(text(node), _ -> addFunction(node)));
    }
  }

  private int addFunction(int node) {
    int entity = tree.entity(node);
    Body body = new Body(tree, node);
    ProgramFunction function =
        new ProgramFunction(
            key(entity),
            entities.qualifiedName(entity),
            tree.linkageName(node).isEmpty() ? null : tree.linkageName(node),
            file(tree.file(node)),
            tree.line(node),
            tree.lastLine(node),
            entities.scope(entity) == NONE
                ? -1
                : classes.getOrDefault(written(entities.scope(entity)), -1),
            body.metrics(),
            body.loops());
    return entities.linkage(entity) == Linkage.EXTERNAL
        ? builder.function(function)
        : builder.localFunction(function);
  }

  private Text text(int node) {
    return new Text(tree.entity(node), tree.file(node), tree.start(node));
  }
}
