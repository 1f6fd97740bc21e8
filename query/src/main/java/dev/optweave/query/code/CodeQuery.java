package dev.optweave.query.code;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.words.Words;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.subject.Subject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The metrics, findings or a graph of a whole program.
 *
 * @param subject null for the first that was opened
 * @param by null for function
 * @param search words that a row's names or path must hold
 * @param file words that a row's path must hold
 * @param from null for the source where it is known, and else the binary
 */
public record CodeQuery(
    @Nullable String subject,
    @Nullable Aspect by,
    @Nullable String search,
    @Nullable String file,
    Program.@Nullable Basis from)
    implements Query<CodeAnswer> {

  public enum Aspect {
    FUNCTION,
    CLASS,
    FILE,
    FOLDER,
    FINDING,
    CALL,
    INCLUDE,
    BASE
  }

  @Override
  public CodeAnswer answer(Workspace workspace) {
    Subject opened = workspace.subject(subject);
    WholeProgram whole = from == Program.Basis.BINARY ? opened.binaryProgram() : opened.program();
    if (from == Program.Basis.SOURCE && whole.model() == null) {
      throw new InputException(
          opened.path()
              + ": its source can't be modelled; give the source folder, or build it with optweave build");
    }
    RowMaker rows = new RowMaker(whole.program(), new Words(search), new Words(file));
    ProgramFacts facts = ProgramFacts.of(whole);
    Aspect aspect = Objects.requireNonNullElse(by, Aspect.FUNCTION);
    return switch (aspect) {
      case FUNCTION -> new CodeAnswer.CodeFunctions(aspect, facts, rows.functions());
      case CLASS -> new CodeAnswer.CodeClasses(aspect, facts, rows.classes());
      case FILE -> new CodeAnswer.CodePaths(aspect, facts, rows.files());
      case FOLDER -> new CodeAnswer.CodePaths(aspect, facts, rows.folders());
      case FINDING -> new CodeAnswer.CodeFindings(aspect, facts, rows.findings());
      case CALL -> new CodeAnswer.CodeCalls(aspect, facts, rows.calls());
      case INCLUDE -> new CodeAnswer.CodeIncludes(aspect, facts, rows.includes());
      case BASE -> new CodeAnswer.CodeBases(aspect, facts, rows.bases());
    };
  }
}
