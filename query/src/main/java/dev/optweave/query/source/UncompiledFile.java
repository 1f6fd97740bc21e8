package dev.optweave.query.source;

import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.subject.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file of a source folder's program, which can be shown although no machine code names it. */
public record UncompiledFile(Program program, int index) {
  /** Null if the module names the file, or if no program has it. The module may be "". */
  public static @Nullable UncompiledFile of(Workspace workspace, String module, String file) {
    if (!module.isEmpty() && workspace.explore(module).sources().id(file) >= 0) {
      return null;
    }
    for (Program program : programs(workspace, module)) {
      if (program.file(file) >= 0) {
        return new UncompiledFile(program, program.file(file));
      }
    }
    return null;
  }

  /** The programs that were read from source: that of a module, or those that have none. */
  static List<Program> programs(Workspace workspace, String module) {
    List<Subject> subjects =
        module.isEmpty()
            ? workspace.subjects().stream().filter(it -> it.modules().isEmpty()).toList()
            : List.of(workspace.subjectOf(module));
    return subjects.stream()
        .filter(Subject::hasProgram)
        .map(it -> it.program().program())
        .filter(it -> it.basis() == Program.Basis.SOURCE)
        .toList();
  }

  public ProgramFile file() {
    return program.files().get(index);
  }
}
