package dev.optweave.query.syntax;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.Trivia;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node, a comment or a directive. Ids and entities hold within one model.
 *
 * @param id null for a comment or directive
 * @param parent null for a root
 * @param depth below its root, or the function that was asked for
 * @param role what it is to a statement or call, such as "condition" or "argument"
 * @param entity the same for all nodes that declare or use one thing
 * @param text of a literal, a comment or a directive; for an include, the file that it found
 * @param start in bytes from 0
 * @param end after its last byte
 */
public record SyntaxNode(
    @Nullable Integer id,
    @Nullable Integer parent,
    int depth,
    String kind,
    @Nullable String role,
    @Nullable String name,
    @Nullable String qualifiedName,
    @Nullable Integer entity,
    @Nullable String linkageName,
    @Nullable String type,
    @Nullable String operator,
    @Nullable String text,
    List<String> traits,
    String file,
    int line,
    int column,
    int lastLine,
    int start,
    int end) {

  static SyntaxNode of(SyntaxTree tree, int node, int parent, int depth, @Nullable String role) {
    int entity = tree.entity(node);
    int included = tree.kind(node) == Kind.INCLUDE ? tree.includedFile(node) : NONE;
    return new SyntaxNode(
        node,
        parent == NONE ? null : parent,
        depth,
        tree.kind(node).word(),
        role,
        orNull(tree.name(node)),
        entity == NONE ? null : tree.entities().qualifiedName(entity),
        entity == NONE ? null : entity,
        orNull(tree.linkageName(node)),
        orNull(tree.type(node)),
        orNull(tree.operator(node).spelling()),
        included == NONE ? orNull(tree.value(node)) : tree.files().get(included).path().toString(),
        Arrays.stream(Trait.values()).filter(it -> tree.is(node, it)).map(Trait::word).toList(),
        tree.source(node).path().toString(),
        tree.line(node),
        tree.column(node),
        tree.lastLine(node),
        tree.start(node),
        tree.end(node));
  }

  static SyntaxNode of(SourceFile file, Trivia trivia) {
    return new SyntaxNode(
        null,
        null,
        0,
        trivia.isComment() ? "comment" : "directive",
        null,
        orNull(trivia.directive()),
        null,
        null,
        null,
        null,
        null,
        file.text(trivia.start(), trivia.end()),
        List.of(),
        file.path().toString(),
        file.line(trivia.start()),
        file.column(trivia.start()),
        file.line(trivia.end() - 1),
        trivia.start(),
        trivia.end());
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
