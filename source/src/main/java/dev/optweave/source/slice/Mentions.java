package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The nodes that name or declare variables and fields. */
public final class Mentions {
  /** How far into a declaration its name is looked for. */
  private static final int LONGEST_HEAD = 2000;

  private Mentions() {}

  static boolean isVariable(SyntaxTree tree, int node) {
    Kind kind = tree.entity(node) == NONE ? Kind.EMPTY : tree.entities().kind(tree.entity(node));
    return (kind == Kind.VARIABLE || kind == Kind.PARAMETER || kind == Kind.FIELD)
        && tree.kind(node) != Kind.CALL
        && !tree.name(node).isEmpty();
  }

  /** The offset of a node's name where that doesn't come first, and else of the node. */
  public static int start(SyntaxTree tree, int node) {
    Kind kind = tree.kind(node);
    int start = tree.start(node);
    if (kind == Kind.MEMBER) {
      return Math.max(
          start, tree.end(node) - tree.name(node).getBytes(StandardCharsets.UTF_8).length);
    } else if (kind != Kind.VARIABLE && kind != Kind.PARAMETER && !kind.isFunction()) {
      return start;
    }
    int length = Math.min(tree.end(node) - start, LONGEST_HEAD);
    String head = new String(tree.source(node).bytes(), start, length, StandardCharsets.ISO_8859_1);
    Matcher name =
        Pattern.compile("(?<![\\w.>])" + Pattern.quote(tree.name(node)) + "\\s*+(?:[=,;()\\[{:]|$)")
            .matcher(head);
    return name.find() ? start + name.start() : start;
  }

  /** Whether an expression is a variable, or an element, a member or the target of it. */
  static boolean isPartOf(SyntaxTree tree, int expression, int variable) {
    int node = expression;
    while (node != NONE && node < variable && variable < tree.after(node)) {
      node =
          switch (tree.kind(node)) {
            case SUBSCRIPT, MEMBER, UNARY -> node + 1;
            case CAST -> tree.children(node)[tree.children(node).length - 1];
            case CALL -> Parts.receiver(tree, node);
            default -> NONE;
          };
    }
    return node == variable;
  }
}
