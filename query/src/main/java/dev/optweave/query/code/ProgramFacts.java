package dev.optweave.query.code;

import dev.optweave.source.commands.Commands;
import dev.optweave.source.model.SourceModel;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.program.WholeProgram;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a program holds, and what it was read from.
 *
 * @param root the folder that holds the project, or empty
 * @param files without the system's, as the lines are
 * @param model null if it was read from a binary
 */
public record ProgramFacts(
    Program.Basis basis,
    String root,
    int files,
    long lines,
    int functions,
    int classes,
    int calls,
    int findings,
    @Nullable ModelFacts model) {

  /**
   * How the source was parsed.
   *
   * @param commandsNote where the commands come from, in words
   * @param parsedUnits those that were read now; the others had not changed since the last time
   * @param failedUnits those with an error, of which some or nothing is kept
   * @param nodesBeforeMerging of all units of C and C++, with what they include
   * @param filesRead with the system's headers, as the lines are
   */
  public record ModelFacts(
      Commands.Origin commands,
      String commandsNote,
      int units,
      int parsedUnits,
      int failedUnits,
      long nodesBeforeMerging,
      int nodesAfterMerging,
      int filesRead,
      long linesRead) {
    public static ModelFacts of(SourceModel model) {
      SyntaxTree tree = model.tree();
      return new ModelFacts(
          model.commands().origin(),
          model.commands().description(),
          tree.units().size(),
          model.parsed().size(),
          (int) tree.units().stream().filter(unit -> !unit.error().isEmpty()).count(),
          tree.nodeCountBeforeMerging(),
          tree.nodeCount(),
          tree.files().size(),
          tree.files().stream().mapToLong(SourceFile::lineCount).sum());
    }
  }

  public static ProgramFacts of(WholeProgram whole) {
    Program program = whole.program();
    List<ProgramFile> own = program.files().stream().filter(file -> !file.system()).toList();
    return new ProgramFacts(
        program.basis(),
        program.root(),
        own.size(),
        own.stream().mapToLong(file -> Math.max(file.lines(), 0)).sum(),
        program.functions().size(),
        program.classes().size(),
        program.calls().size(),
        program.findings().size(),
        whole.model() instanceof SourceModel model ? ModelFacts.of(model) : null);
  }
}
