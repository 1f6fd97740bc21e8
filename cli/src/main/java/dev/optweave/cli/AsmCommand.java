package dev.optweave.cli;

import dev.optweave.binary.isa.Syntax;
import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Query;
import dev.optweave.query.asm.AsmQuery;
import dev.optweave.query.asm.AsmQuery.Asm;
import dev.optweave.query.asm.AsmQuery.AsmRow;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.loops.LoopsQuery.InlinedCall;
import dev.optweave.server.wire.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

final class AsmCommand extends InputCommand<Asm> {
  private static final String INDENT = "    ";
  private static final int WIDEST_OPERANDS = 48;

  @Override
  public Usage usage() {
    return inputUsage(
            "asm",
            "BINARY TARGET",
            """
        Print the code of a function, loop or line.
        TARGET is FUNCTION, FUNCTION:LOOP, FILE:LINE, FILE:FIRST-LAST or an address.
        Instructions stand under their source lines, with block, loop and variables.
        Given a profile for BINARY, it shows what each instruction cost.

        optweave asm ./app solve        a function
        optweave asm ./app solve:3.1    one of its loops, as `loops` labels it
        optweave asm ./app grid.c:42    a line; a loop's line gives the whole loop
        optweave asm ./app 0x11a0       the function at an address
        """)
        .with(Option.EVENT, Option.LANES, Option.WINDOW, Option.SYNTAX, Option.NOTES);
  }

  @Override
  Query<Asm> query(Arguments arguments, Terminal terminal) {
    Syntax syntax =
        switch (Objects.requireNonNullElse(arguments.value(Option.SYNTAX), "att")) {
          case "att" -> Syntax.ATT;
          case "intel" -> Syntax.INTEL;
          default -> throw arguments.error("--syntax takes att or intel");
        };
    return new AsmQuery(
        arguments.value(Option.MODULE),
        arguments.operands().get(1),
        syntax,
        arguments.all(Option.EVENT),
        arguments.value(Option.LANES),
        arguments.value(Option.WINDOW));
  }

  @Override
  void show(Asm asm, Page page, Terminal terminal) {
    List<AsmRow> rows = asm.instructions();
    List<String> lines =
        costs(asm)
            .elastic("ADDRESS", row -> Cells.address(row.address(), row.section()))
            .fixed("BLOCK", AsmRow::block)
            .elastic("LOOP", AsmRow::loop)
            .fixed("INSTRUCTION", AsmCommand::instruction)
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
    if (!asm.events().isEmpty()) {
      double sum =
          rows.stream().mapToDouble(it -> Objects.requireNonNullElse(it.selfPercent(), 0.0)).sum();
      terminal.print("");
      terminal.print("SELF adds up to " + (sum == 0 ? "0%" : Amounts.percent(sum)) + ".");
      EventText.printBasis(asm.events(), terminal);
      if (EventText.skids(asm.events())) {
        terminal.print(EventText.SKID);
      }
    }
  }

  /** Without a profile these columns are empty, and so left out. */
  private static Table<AsmRow> costs(Asm asm) {
    Table<AsmRow> table =
        new Table<AsmRow>()
            .amount("SELF", row -> Amounts.percent(row.selfPercent()))
            .amount(
                "TOTAL",
                row ->
                    Objects.equals(row.totalPercent(), row.selfPercent())
                        ? ""
                        : Amounts.percent(row.totalPercent()));
    for (EventRow event : EventText.others(asm.events())) {
      table.amount(
          Text.escape(event.name()),
          row ->
              row.weights() == null
                  ? ""
                  : Amounts.percent(row.weights().get(event.name()), event.total()));
    }
    return table;
  }

  // Its operands matter more than the table's width, unless one is a long name.
  private static String instruction(AsmRow row) {
    return "%-9s %s".formatted(row.mnemonic(), Text.elide(row.operands(), WIDEST_OPERANDS));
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
    row.variables()
        .forEach(
            variable ->
                names.add(
                    variable.operand() + (variable.renamed() ? ":=" : "=") + variable.name()));
    if (row.refersTo() != null) {
      names.add(row.refersTo());
    }
    return String.join(" ", names);
  }
}
