package dev.optweave.query.code;

import dev.optweave.query.Listing;
import dev.optweave.query.code.CodeQuery.Aspect;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.ProgramClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A listing whose rows depend on what was asked for. What is unknown is null. */
public sealed interface CodeAnswer {
  ProgramFacts program();

  /** The most complex first, as are classes, files and folders. */
  record CodeFunctions(Aspect by, ProgramFacts program, List<CodeFunction> rows)
      implements CodeAnswer, Listing<CodeFunction> {}

  record CodeClasses(Aspect by, ProgramFacts program, List<CodeClass> rows)
      implements CodeAnswer, Listing<CodeClass> {}

  record CodePaths(Aspect by, ProgramFacts program, List<CodePath> rows)
      implements CodeAnswer, Listing<CodePath> {}

  record CodeFindings(Aspect by, ProgramFacts program, List<CodeFinding> rows)
      implements CodeAnswer, Listing<CodeFinding> {}

  record CodeCalls(Aspect by, ProgramFacts program, List<CodeCall> rows)
      implements CodeAnswer, Listing<CodeCall> {}

  record CodeIncludes(Aspect by, ProgramFacts program, List<CodeInclude> rows)
      implements CodeAnswer, Listing<CodeInclude> {}

  record CodeBases(Aspect by, ProgramFacts program, List<CodeBase> rows)
      implements CodeAnswer, Listing<CodeBase> {}

  /**
   * A function that the program defines.
   *
   * @param key tells functions of one name apart
   * @param owner its class or module
   * @param callees the names of what it calls for certain
   * @param possibleCallees those of what else it may call
   */
  record CodeFunction(
      String name,
      String key,
      @Nullable String symbol,
      @Nullable String owner,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable Integer lastLine,
      @Nullable Integer lines,
      int complexity,
      int nesting,
      int loops,
      long operations,
      int fanIn,
      int fanOut,
      List<String> callees,
      List<String> possibleCallees) {}

  record CodeClass(
      String name,
      ProgramClass.Kind kind,
      @Nullable String file,
      @Nullable Integer line,
      int functions,
      @Nullable Long lines,
      long complexity,
      int nesting,
      long operations,
      int fanIn,
      int fanOut,
      List<String> bases,
      List<String> derived) {}

  /** A file, or a folder with all that is below it. */
  record CodePath(
      String path,
      int functions,
      @Nullable Long lines,
      long complexity,
      int nesting,
      long operations,
      int fanIn,
      int fanOut) {}

  record CodeFinding(
      Finding.Kind kind,
      String name,
      String message,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable String function,
      List<RelatedPlace> related) {}

  record RelatedPlace(@Nullable String file, @Nullable Integer line, String note) {}

  /**
   * One callee of one call site.
   *
   * @param calleeKey null if the program doesn't define the callee
   */
  record CodeCall(
      String caller,
      String callee,
      CallKind kind,
      boolean possible,
      @Nullable String file,
      @Nullable Integer line,
      String callerKey,
      @Nullable String calleeKey) {}

  record CodeInclude(String file, @Nullable Integer line, String included, boolean system) {}

  /** A class and one of its direct bases, at the class's place. */
  record CodeBase(
      String name, String base, boolean virtual, @Nullable String file, @Nullable Integer line) {}
}
