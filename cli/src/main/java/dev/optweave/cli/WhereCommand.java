package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.where.WhereQuery;
import dev.optweave.query.where.WhereQuery.AddressRow;
import dev.optweave.query.where.WhereQuery.Addresses;
import dev.optweave.query.where.WhereQuery.FrameRow;
import dev.optweave.query.where.WhereQuery.VariableRow;
import dev.optweave.server.wire.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

final class WhereCommand extends InputCommand<Addresses> {
  private static final String INDENT = "  ";
  private static final int MOST_INPUT_BYTES = 256 << 20;

  @Override
  public Usage usage() {
    return inputUsage(
        "where",
        "BINARY [ADDRESS...]",
        """
        Show the inline stack and the variables at addresses.
        An address is hexadecimal, as objdump prints it. Without any, they are read from
        standard input. The innermost frame comes first.

        optweave where ./app 0x11a0
        optweave where kernel.o .text.solve+0x10
        optweave where ./app --json < addresses.txt
        """);
  }

  @Override
  Query<Addresses> query(Arguments arguments, Terminal terminal) {
    List<String> addresses = arguments.operands().subList(1, arguments.operands().size());
    return new WhereQuery(
        arguments.value(Option.MODULE), addresses.isEmpty() ? read(terminal) : addresses);
  }

  private static List<String> read(Terminal terminal) {
    byte[] input;
    try {
      input = terminal.in().readNBytes(MOST_INPUT_BYTES);
    } catch (IOException e) {
      throw new InputException("standard input: can't read addresses: " + e.getMessage(), e);
    }
    if (input.length == MOST_INPUT_BYTES) {
      throw new InputException("standard input: too many addresses; split them over several runs");
    }
    return Pattern.compile("[\\s,\\x{FEFF}]+")
        .splitAsStream(new String(input, UTF_8))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  @Override
  void show(Addresses answer, Page page, Terminal terminal) {
    int width = terminal.width() - INDENT.length();
    for (AddressRow row : answer.addresses()) {
      terminal.print(Text.escape(Cells.address(row.address(), row.section())));
      List<String> lines = new ArrayList<>(frames(row.frames(), width));
      if (!row.variables().isEmpty()) {
        lines.addAll(variables(row.variables(), width));
      }
      lines.forEach(line -> terminal.print(INDENT + line));
    }
  }

  private static List<String> frames(List<FrameRow> frames, int width) {
    if (frames.isEmpty()) {
      return List.of("in no known function");
    }
    List<String> lines = new ArrayList<>();
    for (FrameRow frame : frames) {
      String how = lines.isEmpty() ? "in " : "inlined into ";
      String line = frame.line() == null ? "" : ":" + frame.line();
      String place = frame.file() == null ? "" : " at " + frame.file() + line;
      lines.add(Text.elide(Text.escape(how + Cells.name(frame.function()) + place), width));
    }
    return lines;
  }

  private static List<String> variables(List<VariableRow> variables, int width) {
    return new Table<VariableRow>()
        .elastic("VARIABLE", VariableRow::name)
        .elastic("LOCATION", VariableRow::location)
        .elastic("TYPE", VariableRow::type)
        .elastic("FUNCTION", row -> Cells.name(row.function()))
        .lines(variables, width);
  }
}
