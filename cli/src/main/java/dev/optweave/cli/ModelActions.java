package dev.optweave.cli;

import dev.optweave.cli.code.CodeText;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.core.InputException;
import dev.optweave.query.code.ProgramFacts.ModelFacts;
import dev.optweave.query.syntax.SyntaxQuery;
import dev.optweave.server.wire.Page;
import dev.optweave.source.model.SourceModel;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What {@code code} does with the source model itself, for which it analyses nothing. */
final class ModelActions {
  private static final List<Option> ACTIONS = List.of(Option.TREE, Option.SAVE, Option.TEXT);

  private ModelActions() {}

  /** Whether one is asked for. It refuses options that don't go together. */
  static boolean isAsked(Arguments arguments) {
    if (!arguments.has(Option.TREE)
        && Stream.of(Option.FUNCTION, Option.LINES, Option.DEPTH).anyMatch(arguments::has)) {
      throw arguments.error(
          "--function, --lines and --depth go with --tree; to filter a list, use --search");
    }
    long actions = ACTIONS.stream().filter(arguments::has).count();
    boolean lists =
        Stream.of(Option.BY, Option.SEARCH, Option.FROM, Option.SARIF, Option.DOT)
            .anyMatch(arguments::has);
    if (actions + (lists ? 1 : 0) > 1) {
      throw arguments.error(
          "--tree, --save and --text exclude each other, and the options of lists");
    }
    return actions > 0;
  }

  static void run(Arguments arguments, Workspace workspace, Terminal terminal) {
    Format format = Format.of(arguments);
    Page page = TableCommand.top(arguments, 0);
    if (arguments.value(Option.SAVE) instanceof String name) {
      SourceModel model = workspace.subject(null).sourceModel();
      Path file = Path.of(name);
      Outputs.requireOther(
          file, model.tree().files().stream().map(SourceFile::path).toArray(Path[]::new));
      model.save(file);
      ModelFacts facts = ModelFacts.of(model);
      String saved =
          "Saved %s: %s; %s".formatted(name, CodeText.units(facts), CodeText.nodes(facts));
      format.print(
          terminal, facts, page, workspace.warnings(), () -> terminal.print(Text.escape(saved)));
    } else if (arguments.value(Option.TEXT) instanceof String name) {
      terminal.printBytes(fileNamed(name, workspace.subject(null).sourceModel()).bytes());
      workspace.warnings().forEach(terminal::warn);
    } else {
      int depth = arguments.number(Option.DEPTH, Integer.MAX_VALUE, Integer.MAX_VALUE);
      SyntaxQuery query =
          new SyntaxQuery(
              null,
              arguments.value(Option.FILE),
              arguments.value(Option.FUNCTION),
              arguments.value(Option.LINES),
              depth);
      Object answer = query.answer(workspace);
      (format == Format.CSV ? format : Format.JSON)
          .print(terminal, answer, page, workspace.warnings(), () -> {});
    }
  }

  /** By its path from the model's folder or from here, or else by the end of its path. */
  private static SourceFile fileNamed(String name, SourceModel model) {
    List<SourceFile> files = model.tree().files();
    for (Path path : List.of(model.folder().resolve(name), Path.of(name).toAbsolutePath())) {
      for (SourceFile file : files) {
        if (file.path().equals(path.normalize())) {
          return file;
        }
      }
    }
    List<SourceFile> found = files.stream().filter(file -> file.path().endsWith(name)).toList();
    if (found.isEmpty()) {
      throw new InputException(name + ": not in the model; --by file lists its files");
    } else if (found.size() > 1) {
      throw new InputException(
          "%s: may be %s or %s; give more of its path"
              .formatted(name, found.get(0).path(), found.get(1).path()));
    }
    return found.getFirst();
  }
}
