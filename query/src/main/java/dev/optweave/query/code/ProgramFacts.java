package dev.optweave.query.code;

import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.weave.program.WholeProgram;
import java.util.List;

/**
 * What a program holds, and what it was read from.
 *
 * @param root the folder that holds the project, or empty
 * @param files without the system's, as the lines are
 */
public record ProgramFacts(
    Program.Basis basis,
    String root,
    int files,
    long lines,
    int functions,
    int classes,
    int calls,
    int findings) {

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
        program.findings().size());
  }
}
