package dev.optweave.query.tables;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.tables.Shared.Host;
import dev.optweave.query.words.Address;
import dev.optweave.tables.Columns;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every instruction, in address order. */
final class InstructionTable {
  /** The text of AArch64 can come from another program, which is started for each batch. */
  private static final int BATCH = 1 << 16;

  private record Row(
      Host host,
      int row,
      Address address,
      Position position,
      InstructionText text,
      boolean packed) {
    CodeModule code() {
      return host.code();
    }

    Function function() {
      return host.function();
    }
  }

  static final FactTable<?> INSTRUCTIONS =
      new FactTable<>(
          "instructions",
          "A machine instruction",
          (facts, sink) -> facts.modules().forEach(module -> rows(module, sink)),
          new Columns<Row>()
              .with(Shared.HOST, Row::host)
              .with(Shared.ADDRESS, Row::address)
              .integer("bytes", "Its length", it -> it.code().instructions().length(it.row))
              .text(
                  "mnemonic",
                  "With its prefixes; for x86, in AT&T syntax",
                  it -> it.text.mnemonic())
              .text("operands", "As text", it -> it.text.operandText())
              .flag("packed", "Whether it works on a whole vector", Row::packed)
              .word(
                  "flow",
                  "Where control goes",
                  Flow.class,
                  it -> it.code().instructions().flow(it.row))
              .text("callee_symbol", "What a direct call leads to", InstructionTable::callee)
              .text(
                  "block",
                  "The label of its basic block; null for padding",
                  InstructionTable::block)
              .bigint(
                  "loop_id",
                  "The innermost loop around it",
                  it -> it.host.module().loopId(it.function(), it.function().loopOf(it.row)))
              .bigint(
                  "inlined_call_id",
                  "The innermost inlined call that it lies in",
                  it ->
                      it.host
                          .module()
                          .callId(
                              it.function(), it.code().attribution(it.function()).scopeOf(it.row)))
              .with(Shared.place("The line that it is from"), it -> it.host.at(it.position))
              .integer(
                  "column_number",
                  "The column in that line",
                  it -> Shared.positive(it.position.column())));

  private InstructionTable() {}

  private static void rows(Numbered module, Consumer<Row> sink) {
    CodeModule code = module.code;
    RowDecoder decoder = code.binary().decoder();
    int[] all = module.functions().stream().flatMapToInt(it -> it.body().rows()).sorted().toArray();
    for (int first = 0; first < all.length; first += BATCH) {
      int[] rows = Arrays.copyOfRange(all, first, Math.min(all.length, first + BATCH));
      List<InstructionText> texts = code.print(rows, Syntax.ATT);
      for (int i = 0; i < rows.length; i++) {
        int row = rows[i];
        Function function = code.code().functionOf(row);
        sink.accept(
            new Row(
                new Host(module, function),
                row,
                Address.ofRow(code, row),
                code.attribution(function).position(row),
                texts.get(i),
                decoder.at(row).operation().packed()));
      }
    }
  }

  private static @Nullable String callee(Row it) {
    return it.code().instructions().isCall(it.row)
        ? Shared.known(it.code().code().calleeSymbol(it.row))
        : null;
  }

  private static @Nullable String block(Row it) {
    int block = it.function().blocks().blockOf(it.row);
    return block < 0 ? null : Blocks.label(block);
  }
}
