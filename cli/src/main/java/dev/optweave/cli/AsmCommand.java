package dev.optweave.cli;

import dev.optweave.binary.isa.Syntax;
import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.query.Query;
import dev.optweave.query.asm.AsmQuery;
import dev.optweave.query.asm.AsmQuery.Asm;
import dev.optweave.query.asm.AsmQuery.AsmRow;
import dev.optweave.query.loops.LoopsQuery.InlinedCall;
import dev.optweave.server.wire.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Print the code of a function, loop or line.",
      "Instructions stand under their source lines, with their block, loop and variables."
    },
    footer = {
      "%nExamples:",
      "  optweave asm ./app solve              a function",
      "  optweave asm ./app solve:3.1          one of its loops, as `loops` labels it",
      "  optweave asm ./app grid.c:42          a line; a loop's line gives the loop",
      "  optweave asm ./app 0x11a0             the function at an address"
    })
final class AsmCommand extends BinaryCommand<Asm> {
  private static final String INDENT = "    ";

  @Parameters(
      index = "1",
      paramLabel = "TARGET",
      description = "FUNCTION, FUNCTION:LOOP, FILE:LINE, FILE:FIRST-LAST or an address.")
  String target = "";

  @Option(
      names = "--syntax",
      paramLabel = "att|intel",
      order = 1,
      description = "How to write x86 instructions (default: att).")
  Syntax syntax = Syntax.ATT;

  @Override
  Query<Asm> query(Terminal terminal) {
    return new AsmQuery(module, target, syntax);
  }

  @Override
  void show(Asm asm, Page page, Terminal terminal) {
    List<AsmRow> rows = asm.instructions();
    List<String> lines =
        new Table<AsmRow>()
            .elastic("ADDRESS", row -> Cells.address(row.address(), row.section()))
            .fixed("BLOCK", AsmRow::block)
            .elastic("LOOP", AsmRow::loop)
            .elastic("INSTRUCTION", row -> "%-9s %s".formatted(row.mnemonic(), row.operands()))
            .elastic("NAMES", AsmCommand::names)
            .lines(rows, terminal.width() - INDENT.length());
    for (int i = 0; i < rows.size(); i++) {
      AsmRow row = rows.get(i);
      boolean opens = i == 0 || !isSameFunction(rows.get(i - 1), row);
      if (opens) {
        if (i > 0) {
          terminal.print("");
        }
        printHeading(
            terminal, (Cells.name(row.name()) + "  " + Cells.member(row.module())).strip());
        terminal.print(INDENT + lines.getFirst());
      }
      String source = source(row);
      if (opens ? row.file() != null : !source.equals(source(rows.get(i - 1)))) {
        printHeading(terminal, "  " + source);
      }
      terminal.print(INDENT + lines.get(i + 1));
    }
  }

  private static boolean isSameFunction(AsmRow a, AsmRow b) {
    return a.symbol().equals(b.symbol()) && a.module().equals(b.module());
  }

  private static void printHeading(Terminal terminal, String text) {
    terminal.print(Text.elide(Text.escape(text), terminal.width()));
  }

  private static String source(AsmRow row) {
    String place = Cells.place(row.file(), row.line());
    if (!row.inlinedThrough().isEmpty()) {
      InlinedCall outermost = row.inlinedThrough().getLast();
      place += " (inlined at " + Cells.place(outermost.file(), outermost.line()) + ")";
    }
    return (place + "  " + Objects.requireNonNullElse(row.source(), "").strip()).strip();
  }

  private static String names(AsmRow row) {
    List<String> names = new ArrayList<>();
    row.variables().forEach(variable -> names.add(variable.operand() + "=" + variable.name()));
    if (row.refersTo() != null) {
      names.add(row.refersTo());
    }
    return String.join(" ", names);
  }
}
