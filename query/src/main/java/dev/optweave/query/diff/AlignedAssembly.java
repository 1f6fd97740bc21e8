package dev.optweave.query.diff;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Alignment;
import dev.optweave.weave.diff.Comparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** The instructions of two excerpts side by side, paired whatever their addresses and registers. */
final class AlignedAssembly {
  static final int MOST_INSTRUCTIONS = 10_000;

  private static final int SAME = 12;
  private static final Pattern VECTOR = Pattern.compile("[xyz]mm|(?<=^[vqz])(?=\\d)");
  private static final Pattern NUMBER = Pattern.compile("-?0x\\p{XDigit}+");
  private static final Pattern ADDRESS = Pattern.compile("0x(\\p{XDigit}{5,12})\\b");

  /** Rows of the two modules, or -1. */
  record Line(int old, int now, boolean isSame) {}

  /** What is left of an instruction without addresses and the choice of registers. */
  private record Shape(
      int row,
      String text,
      String mnemonic,
      Operation.Category category,
      boolean isFloat,
      boolean loads,
      boolean stores,
      int line) {}

  final List<Line> lines = new ArrayList<>();
  final boolean isCut;

  AlignedAssembly(Sides sides, boolean mainLoopOnly) {
    List<Shape> left = shapes(sides, true, mainLoopOnly);
    List<Shape> right = shapes(sides, false, mainLoopOnly);
    isCut = Math.max(left.size(), right.size()) == MOST_INSTRUCTIONS;
    int[] partners =
        Alignment.of(left.size(), right.size(), 2, (i, j) -> score(left.get(i), right.get(j)));
    Alignment.walk(
        partners,
        right.size(),
        (i, j) ->
            lines.add(
                new Line(
                    i < 0 ? -1 : left.get(i).row,
                    j < 0 ? -1 : right.get(j).row,
                    i >= 0 && j >= 0 && left.get(i).text.equals(right.get(j).text))));
  }

  /** A vector instruction goes with the scalar one of its line that does the same. */
  private static int score(Shape a, Shape b) {
    int sameLine = a.line > 0 && a.line == b.line ? 2 : 0;
    if (a.text.equals(b.text)) {
      return SAME + sameLine;
    } else if (a.category != b.category
        || (a.category == Operation.Category.MOVE
            && (a.loads != b.loads || a.stores != b.stores))) {
      return 0;
    }
    return (a.mnemonic.equals(b.mnemonic)
            ? 6
            : a.mnemonic.regionMatches(0, b.mnemonic, 0, 3) ? 4 : a.isFloat == b.isFloat ? 1 : -2)
        + sameLine;
  }

  private static List<Shape> shapes(Sides sides, boolean isOld, boolean mainLoopOnly) {
    if (!(sides.excerpts().side(isOld) instanceof Excerpt excerpt
        && sides.comparison() instanceof Comparison comparison)) {
      return List.of();
    }
    CodeModule module = excerpt.module();
    int[] rows =
        Arrays.stream(mainLoopOnly ? excerpt.mainRows() : excerpt.rows())
            .filter(row -> module.instructions().flow(row) != Flow.NOP)
            .limit(MOST_INSTRUCTIONS)
            .toArray();
    List<InstructionText> texts = module.print(rows, Syntax.ATT);
    RowDecoder decoder = module.binary().decoder();
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      Function function = module.code().functionOf(row);
      Decoder decoded = decoder.at(row);
      Operation operation = decoded.operation();
      boolean leaves = function.body().position(module.instructions().targetRow(row)) < 0;
      StringBuilder text = new StringBuilder(texts.get(i).mnemonic()).append(' ');
      for (InstructionText.Token token : texts.get(i).operands()) {
        text.append(
            switch (token) {
              case InstructionText.Register register ->
                  VECTOR
                      .matcher(register.text())
                      .results()
                      .findFirst()
                      .map(it -> "v" + it.group())
                      .orElse("r");
              case InstructionText.Slot _ -> "slot";
              case InstructionText.Target _ -> "target";
              case InstructionText.Plain(String plain) ->
                  decoded.dataAddress() == Decoder.NO_ADDRESS
                      ? withoutAddresses(module, plain)
                      : NUMBER.matcher(plain).replaceAll("");
            });
      }
      if (leaves
          && (operation.category() == Operation.Category.CALL
              || operation.category() == Operation.Category.BRANCH)) {
        text.append(comparison.identities().ofCallee(module, row));
      }
      Position at = module.attribution(function).position(row);
      Operation.Access memory = operation.memory();
      shapes.add(
          new Shape(
              row,
              text.toString(),
              texts.get(i).mnemonic().replaceFirst("^v", ""),
              operation.category(),
              operation.floatingPoint(),
              memory != null && memory.reads(),
              memory != null && memory.writes(),
              (isOld ? comparison.sources().moved(at) : at).line()));
    }
    // A function's cold part lies before it in the file.
    shapes.sort(
        Comparator.comparingInt((Shape it) -> module.code().functionOf(it.row).index())
            .thenComparingInt(it -> module.code().functionOf(it.row).body().position(it.row)));
    return shapes;
  }

  /** A program that is linked at a fixed place has addresses among its constants. */
  private static String withoutAddresses(CodeModule module, String operand) {
    ElfFile elf = module.binary().elf();
    return elf.kind() != ElfFile.Kind.EXECUTABLE
        ? operand
        : ADDRESS
            .matcher(operand)
            .replaceAll(
                it -> elf.sectionAt(Long.parseLong(it.group(1), 16)) == null ? it.group() : "");
  }
}
