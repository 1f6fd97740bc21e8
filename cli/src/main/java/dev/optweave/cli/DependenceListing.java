package dev.optweave.cli;

import dev.optweave.cli.code.GraphDot;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.query.Listing;
import dev.optweave.query.slice.DefUseQuery;
import dev.optweave.query.slice.DefUseQuery.Definition;
import dev.optweave.query.slice.FlowQuery;
import dev.optweave.query.slice.FlowQuery.SourceBlock;
import dev.optweave.query.slice.SliceQuery;
import dev.optweave.query.slice.SliceQuery.SlicedLine;
import dev.optweave.server.wire.Page;
import dev.optweave.source.program.Program;
import dev.optweave.source.slice.Direction;
import dev.optweave.weave.Workspace;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code optweave code} prints for a slice, or for one function's flow or def-use chains. */
record DependenceListing(Arguments arguments, Workspace workspace, Terminal terminal) {
  private static final List<Option> QUESTIONS =
      List.of(Option.BACKWARD, Option.FORWARD, Option.FLOW, Option.DEF_USE);
  private static final int TABLE_ROWS = 200;

  static boolean isAsked(Arguments arguments) {
    long questions = QUESTIONS.stream().filter(arguments::has).count();
    boolean hasOthers =
        Stream.of(
                Option.BY,
                Option.FROM,
                Option.SEARCH,
                Option.FILE,
                Option.SARIF,
                Option.TREE,
                Option.SAVE)
            .anyMatch(arguments::has);
    if (questions > 1 || (questions > 0 && hasOthers)) {
      throw arguments.error(
          "--backward, --forward, --flow and --def-use go neither together nor with another listing");
    } else if (questions > 0 && arguments.has(Option.DOT) && !arguments.has(Option.FLOW)) {
      throw arguments.error("--dot draws --flow, but no slice or def-use chains");
    }
    return questions > 0;
  }

  void run() {
    if (arguments.value(Option.FLOW) instanceof String function) {
      flow(new FlowQuery(null, function).answer(workspace));
    } else if (arguments.value(Option.DEF_USE) instanceof String function) {
      print(new DefUseQuery(null, function).answer(workspace), "definitions", definitions(), "");
    } else if (arguments.value(Option.FORWARD) instanceof String variable) {
      slice(new SliceQuery(null, variable, Direction.FORWARD).answer(workspace));
    } else if (arguments.value(Option.BACKWARD) instanceof String variable) {
      slice(new SliceQuery(null, variable, Direction.BACKWARD).answer(workspace));
    }
  }

  private void slice(SliceQuery.SliceAnswer answer) {
    Program program = workspace.subject(null).program().program();
    Table<SlicedLine> table =
        new Table<SlicedLine>()
            .elastic("SOURCE", row -> program.relative(row.file()) + ":" + row.line())
            .elastic("FUNCTION", SlicedLine::function)
            .elastic("TEXT", SlicedLine::text);
    String note =
        answer.functionsLeftOut() == 0
            ? ""
            : "The program is large: %s functions further away count as a library's."
                .formatted(Table.grouped(answer.functionsLeftOut()));
    print(answer, "lines", table, note);
  }

  private void flow(FlowQuery.FlowAnswer answer) {
    Outputs.write(arguments.value(Option.DOT), () -> GraphDot.of(answer), terminal);
    if (Outputs.takesStandardOutput(arguments, Option.DOT)) {
      workspace.warnings().forEach(terminal::warn);
      return;
    }
    Table<SourceBlock> table =
        new Table<SourceBlock>()
            .number("BLOCK", SourceBlock::block)
            .amount("LINE", row -> Objects.toString(row.line(), ""))
            .elastic("CODE", DependenceListing::code)
            .elastic("NEXT", DependenceListing::successors);
    print(answer, "blocks", table, "");
  }

  private static String code(SourceBlock block) {
    return block.role() != SourceBlock.Role.CODE
        ? "(" + Arguments.word(block.role()) + ")"
        : (block.reachable() ? "" : "(unreachable) ") + String.join("; ", block.statements());
  }

  private static String successors(SourceBlock block) {
    return block.successors().stream()
        .map(it -> (it.when() == null ? "" : it.when() + ": ") + it.block())
        .collect(Collectors.joining(", "));
  }

  private static Table<Definition> definitions() {
    return new Table<Definition>()
        .elastic("VARIABLE", Definition::variable)
        .number("LINE", Definition::line)
        .fixed("ORIGIN", row -> Arguments.word(row.origin()))
        .elastic(
            "USED AT",
            row ->
                row.uses().stream()
                    .map(use -> String.valueOf(use.line()))
                    .distinct()
                    .collect(Collectors.joining(", ")))
        .elastic("TEXT", Definition::text);
  }

  private <R> void print(Listing<R> answer, String noun, Table<R> table, String note) {
    Page page = TableCommand.top(arguments, TABLE_ROWS);
    Runnable show =
        () -> {
          TableCommand.print(answer, noun, table, page, terminal);
          if (!note.isEmpty()) {
            terminal.print(note);
          }
        };
    Format.of(arguments).print(terminal, answer, page, workspace.warnings(), show);
  }
}
