package dev.optweave.source.model;

import dev.optweave.core.InputException;
import dev.optweave.source.SourceText;
import dev.optweave.source.clang.ClangFlags;
import dev.optweave.source.clang.Parsers;
import dev.optweave.source.commands.CompileCommand;
import dev.optweave.source.tree.Merger;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Unit;
import dev.optweave.source.tree.UnitTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the tree of some commands, and parses only the units that an earlier one doesn't have. */
final class Update {
  /** All of a command that the parse depends on. */
  private record Meaning(Path source, List<String> flags) {
    static Meaning of(CompileCommand command) {
      List<String> flags =
          command.isFortran() ? List.of() : new ClangFlags(command).attempts().getFirst();
      return new Meaning(command.source(), flags);
    }
  }

  private final SyntaxTree previous;
  private final List<CompileCommand> commands;
  private final Map<Meaning, Unit> current = new HashMap<>();
  private final List<@Nullable Unit> kept;

  /** The lookups are those of the previous tree's units when it was made. */
  Update(
      SyntaxTree previous,
      List<Long> lookups,
      List<CompileCommand> commands,
      Map<String, String> environment) {
    this.previous = previous;
    this.commands = commands;
    BitSet changed = new BitSet();
    for (int i = 0; i < previous.files().size(); i++) {
      changed.set(i, !isOnDisk(previous.files().get(i)));
    }
    Lookups now = new Lookups(previous, environment);
    for (int i = 0; i < lookups.size(); i++) {
      Unit unit = previous.units().get(i);
      // What a lost unit depends on is unknown, and its cause may have been a lack of memory.
      if (!unit.isLost()
          && unit.files().noneMatch(changed::get)
          && now.of(unit) == lookups.get(i)) {
        current.put(Meaning.of(unit.command()), unit);
      }
    }
    kept =
        commands.stream()
            .<@Nullable Unit>map(
                command -> current.isEmpty() ? null : current.get(Meaning.of(command)))
            .toList();
  }

  /** The commands whose units must be read. */
  List<CompileCommand> stale() {
    return IntStream.range(0, commands.size())
        .filter(i -> kept.get(i) == null)
        .mapToObj(commands::get)
        .toList();
  }

  /** The previous tree itself if nothing has changed. */
  SyntaxTree run(Path project, Map<String, String> environment, Consumer<String> progress) {
    List<CompileCommand> stale = stale();
    if (stale.isEmpty() && commands.equals(previous.units().stream().map(Unit::command).toList())) {
      return previous;
    }
    List<CompileCommand> forClang =
        stale.stream().filter(c -> !c.isFortran() && Files.isRegularFile(c.source())).toList();
    Merger merger = new Merger(previous);
    try (Parsers parsers = new Parsers(forClang, project, environment)) {
      int next = 0;
      for (int i = 0; i < commands.size(); i++) {
        CompileCommand command = commands.get(i);
        Unit unit = kept.get(i);
        if (unit != null) {
          merger.keep(command, unit);
        } else if (next < forClang.size() && forClang.get(next).equals(command)) {
          next++;
          progress.accept("Parsing unit " + next + " of " + forClang.size());
          UnitTree tree = parsers.next();
          merger.add(command, tree.files().isEmpty() ? textOf(command, tree.error()) : tree);
        } else {
          merger.add(command, textOf(command, ""));
        }
      }
    }
    return merger.finish();
  }

  private static UnitTree textOf(CompileCommand command, String error) {
    try {
      byte[] bytes = SourceText.bytesOf(command.source());
      Path real = command.source().toRealPath();
      return UnitTree.withoutNodes(List.of(new SourceFile(real, bytes, false)), error);
    } catch (InputException e) {
      return UnitTree.withoutNodes(List.of(), String.valueOf(e.getMessage()));
    } catch (IOException _) {
      return UnitTree.withoutNodes(List.of(), command.source() + ": no such file");
    }
  }

  /** By content, since a time stamp can be too coarse, or be put back. */
  private static boolean isOnDisk(SourceFile file) {
    try {
      return Files.isRegularFile(file.path())
          && Files.size(file.path()) == file.size()
          && Arrays.equals(Files.readAllBytes(file.path()), file.bytes());
    } catch (IOException _) {
      return false;
    }
  }
}
