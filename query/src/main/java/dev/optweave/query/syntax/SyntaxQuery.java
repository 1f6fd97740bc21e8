package dev.optweave.query.syntax;

import dev.optweave.core.InputException;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.code.ProgramFacts.ModelFacts;
import dev.optweave.query.words.Words;
import dev.optweave.source.model.SourceModel;
import dev.optweave.weave.Workspace;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A part of the merged syntax tree, with its comments and directives, by file and in preorder.
 *
 * @param subject null for the first that was opened
 * @param file words that a file's path must hold; null for all files but the system's
 * @param function the name of a function, or words that it must hold
 * @param lines such as "12" or "12-30": only nodes that start there
 * @param depth the levels below each root or function; null for all
 */
public record SyntaxQuery(
    @Nullable String subject,
    @Nullable String file,
    @Nullable String function,
    @Nullable String lines,
    @Nullable Integer depth)
    implements Query<SyntaxQuery.SyntaxNodes> {

  private static final Pattern LINES = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  public record SyntaxNodes(ModelFacts model, List<SyntaxNode> rows)
      implements Listing<SyntaxNode> {}

  @Override
  public SyntaxNodes answer(Workspace workspace) {
    Matcher range = LINES.matcher(lines == null ? "1-999999999" : lines);
    if (!range.matches()) {
      throw new InputException("lines are given as 12 or 12-30, not " + lines);
    } else if (depth != null && depth < 0) {
      throw new InputException("a depth is 0 or more, not " + depth);
    }
    int first = Integer.parseInt(range.group(1));
    int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
    SourceModel model = workspace.subject(subject).sourceModel();
    Excerpt excerpt =
        new Excerpt(model.tree(), first, last, depth == null ? Integer.MAX_VALUE : depth);
    excerpt.add(new Words(file), function);
    return new SyntaxNodes(ModelFacts.of(model), excerpt);
  }
}
