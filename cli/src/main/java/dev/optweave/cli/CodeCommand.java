package dev.optweave.cli;

import dev.optweave.cli.code.CodeText;
import dev.optweave.cli.code.FindingsSarif;
import dev.optweave.cli.code.GraphDot;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.code.CodeAnswer;
import dev.optweave.query.code.CodeQuery;
import dev.optweave.query.code.CodeQuery.Aspect;
import dev.optweave.server.wire.Page;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;

final class CodeCommand implements Subcommand {
  private static final Set<Aspect> GRAPHS = Set.of(Aspect.CALL, Aspect.INCLUDE, Aspect.BASE);

  @Override
  public Usage usage() {
    Set<Option> options =
        Set.of(
            Option.BY,
            Option.FROM,
            Option.SEARCH,
            Option.FILE,
            Option.TOP,
            Option.SORT,
            Option.JSON,
            Option.CSV,
            Option.SARIF,
            Option.DOT,
            Option.BACKWARD,
            Option.FORWARD,
            Option.FLOW,
            Option.DEF_USE,
            Option.DEBUG_DIR,
            Option.BINARY,
            Option.TREE,
            Option.FUNCTION,
            Option.LINES,
            Option.DEPTH,
            Option.TEXT,
            Option.SAVE);
    return new Usage(
            "code",
            "PATH",
            options,
            """
        Model a whole program, and list its metrics, findings and graphs.
        PATH is a folder of C, C++ or Fortran sources, a saved model, a binary or a run. A folder's
        compile commands come from compile_commands.json or optweave build, or else are guessed.
        --by takes one of these:
          function  lines, complexity, nesting, arithmetic, fan-in and fan-out (the default)
          class     the same for each class or module; also file and folder
          finding   global variables, public data members, unsafe calls, ODR violations,
                    dependency cycles and units that failed to parse
          call      the call graph, with the virtual and indirect calls that are possible
          include   the include graph
          base      the class hierarchy

        optweave code ~/app
        optweave code ~/app --tree --function solve
        optweave code ~/app --save app.model
        optweave code ~/app --by file --sort fanIn
        optweave code ~/app --by finding --search unsafe-call --sarif findings.sarif
        optweave code ./libapp.so --by call --search solver --dot calls.dot
        optweave code ~/app --backward solver.c:120:residual
        optweave code ~/app --flow relax --dot relax.dot
        """)
        .choosing(Option.BY, Aspect.values())
        .choosing(Option.FROM, Program.Basis.values());
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Format format = Format.of(arguments);
    Page page = TableCommand.top(arguments, TableCommand.TABLE_ROWS);
    Aspect usual =
        arguments.has(Option.SARIF)
            ? Aspect.FINDING
            : arguments.has(Option.DOT) ? Aspect.CALL : Aspect.FUNCTION;
    Aspect by = Objects.requireNonNullElse(arguments.choice(Option.BY, Aspect.class), usual);
    if (arguments.has(Option.DOT) && !GRAPHS.contains(by)) {
      throw arguments.error("--dot draws --by call, include or base");
    }
    boolean isAboutDependences = DependenceListing.isAsked(arguments);
    boolean isTaken = Outputs.takesStandardOutput(arguments, Option.SARIF, Option.DOT);
    boolean isAboutModel = ModelActions.isAsked(arguments);
    Path path = Path.of(arguments.operands().getFirst());
    Workspace workspace = Inputs.open(List.of(path), arguments, null);
    workspace.subject(null).watchProgram(new SlowProgress(terminal));
    if (isAboutModel) {
      ModelActions.run(arguments, workspace, terminal);
      return;
    }
    if (isAboutDependences) {
      new DependenceListing(arguments, workspace, terminal).run();
      return;
    }
    CodeAnswer answer = query(by, arguments).answer(workspace);
    Outputs.write(
        arguments.value(Option.SARIF),
        () ->
            FindingsSarif.of(
                (CodeAnswer.CodeFindings) query(Aspect.FINDING, arguments).answer(workspace),
                path,
                workspace.warnings(),
                Main.version()),
        terminal);
    Outputs.write(arguments.value(Option.DOT), () -> GraphDot.of(answer), terminal);
    if (isTaken) {
      workspace.warnings().forEach(terminal::warn);
    } else {
      format.print(
          terminal, answer, page, workspace.warnings(), () -> show(answer, page, terminal));
    }
  }

  private static CodeQuery query(Aspect by, Arguments arguments) {
    return new CodeQuery(
        null,
        by,
        arguments.value(Option.SEARCH),
        arguments.value(Option.FILE),
        arguments.choice(Option.FROM, Program.Basis.class));
  }

  private static void show(CodeAnswer answer, Page page, Terminal terminal) {
    CodeText text = new CodeText(answer.program());
    switch (answer) {
      case CodeAnswer.CodeFunctions it ->
          TableCommand.print(it, "functions", text.functions(), page, terminal);
      case CodeAnswer.CodeClasses it ->
          TableCommand.print(it, "classes", text.classes(), page, terminal);
      case CodeAnswer.CodePaths it ->
          TableCommand.print(
              it, Arguments.word(it.by()) + "s", text.paths(it.by()), page, terminal);
      case CodeAnswer.CodeFindings it ->
          TableCommand.print(it, "findings", text.findings(), page, terminal);
      case CodeAnswer.CodeCalls it -> TableCommand.print(it, "calls", text.calls(), page, terminal);
      case CodeAnswer.CodeIncludes it ->
          TableCommand.print(it, "includes", text.includes(), page, terminal);
      case CodeAnswer.CodeBases it -> TableCommand.print(it, "bases", text.bases(), page, terminal);
    }
    terminal.print("");
    text.notes().forEach(terminal::print);
  }
}
