package dev.optweave.weave.loops;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Sources;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source loops of one function as inlining nested them: each copy of a loop is a node. */
public final class Nest {
  /** One instance of a source loop. */
  public static final class Node {
    final @Nullable Node parent;
    final int depth;
    final int scope;
    final int file;
    final SourceLoop loop;

    private Node(@Nullable Node parent, int scope, int file, SourceLoop loop) {
      this.parent = parent;
      this.depth = parent == null ? 0 : parent.depth + 1;
      this.scope = scope;
      this.file = file;
      this.loop = loop;
    }

    public @Nullable Node parent() {
      return parent;
    }

    public int scope() {
      return scope;
    }

    public SourceLoop.Kind kind() {
      return loop.kind();
    }

    /** That of its for, while or do. */
    public Position position() {
      return new Position(file, loop.line(), loop.column());
    }

    /** A node contains itself. */
    public boolean contains(@Nullable Node other) {
      Node node = other;
      while (node != null && node.depth > depth) {
        node = node.parent;
      }
      return equals(node);
    }
  }

  private record Key(int scope, int file, int loop) {}

  private final Attribution attribution;
  private final Sources sources;
  private final Map<Key, @Nullable Node> nodes = new HashMap<>();

  /** By scope, the innermost loop around its call; filled on demand. */
  private final @Nullable Node[] aroundCall;

  private final boolean[] isKnown;

  public Nest(Attribution attribution, Sources sources) {
    this.attribution = attribution;
    this.sources = sources;
    aroundCall = new Node[attribution.size()];
    isKnown = new boolean[attribution.size()];
    isKnown[0] = true;
  }

  /** The innermost source loop around an instruction, in its own function or in a caller. */
  public @Nullable Node around(int row) {
    int scope = attribution.scopeOf(row);
    if (!isKnown[scope]) {
      Deque<Integer> unknown = new ArrayDeque<>();
      for (int outer = scope; !isKnown[outer]; outer = attribution.parent(outer)) {
        unknown.push(outer);
      }
      for (int call : unknown) {
        aroundCall[call] = around(attribution.parent(call), attribution.callSite(call));
        isKnown[call] = true;
      }
    }
    return around(scope, attribution.position(row));
  }

  /** Whether an instruction in a loop came from the loop's own start, test or step. */
  public boolean controls(Node node, int row) {
    Position at = attribution.positionIn(node.scope, row);
    return at.file() == node.file && node.loop.controls(at.line(), at.column());
  }

  private @Nullable Node around(int scope, Position at) {
    SourceText text = at.isKnown() ? sources.text(at.file()) : null;
    int innermost = text == null ? -1 : text.loops().innermostAt(at.line(), at.column());
    if (text == null || innermost < 0) {
      return aroundCall[scope];
    }
    Deque<Key> missing = new ArrayDeque<>(2);
    Node node = aroundCall[scope];
    for (int loop = innermost; loop >= 0; loop = text.loops().all().get(loop).parent()) {
      Key key = new Key(scope, at.file(), loop);
      if (nodes.containsKey(key)) {
        node = nodes.get(key);
        break;
      }
      missing.push(key);
    }
    for (Key key : missing) {
      SourceLoop loop = text.loops().all().get(key.loop);
      node = isCallers(scope, key.file, loop) ? node : new Node(node, scope, key.file, loop);
      nodes.put(key, node);
    }
    return node;
  }

  /** The text of a lambda can stand in a loop that belongs to the function around it. */
  private boolean isCallers(int scope, int file, SourceLoop loop) {
    for (Node node = aroundCall[scope]; node != null; node = node.parent) {
      if (node.file == file && node.loop.equals(loop)) {
        return !isSameText(node.scope, scope);
      }
    }
    return false;
  }

  /** Whether two scopes are copies of one function, or instantiations of one template. */
  private boolean isSameText(int a, int b) {
    return attribution.declared(a).equals(attribution.declared(b))
        && templateName(a).equals(templateName(b));
  }

  private String templateName(int scope) {
    Declaration declaration = attribution.declaration(scope);
    return declaration == null ? "" : declaration.name().split("<", 2)[0];
  }
}
