package dev.optweave.query.tables;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.remarks.RemarkWords;
import dev.optweave.tables.Columns;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.remarks.Placed;
import dev.optweave.weave.remarks.Remarks;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the compilers said. */
final class RemarkTable {
  private record Row(Numbered module, Placed placed) {
    Remark remark() {
      return placed.remark();
    }
  }

  static final FactTable<?> REMARKS =
      new FactTable<>(
          "remarks",
          "A compiler's remark on one copy of the code, with those that `remarks` hides",
          RemarkTable::rows,
          new Columns<Row>()
              .text("module", Shared.MODULE, it -> it.module.code.id())
              .bigint(
                  "function_id",
                  "Null if no code is left, or the record doesn't tell where",
                  it ->
                      it.placed.function() instanceof Function host
                          ? it.module.functionId(host)
                          : null)
              .text("name", "The function's", it -> RemarkWords.function(it.module.code, it.placed))
              .bigint("inlined_call_id", "The inlined call that holds its place", RemarkTable::call)
              .text("file", Shared.FILE, it -> RemarkWords.file(it.module.code, it.placed))
              .integer("line", "Its line", it -> Shared.positive(it.remark().line()))
              .integer("column_number", "Its column", it -> Shared.positive(it.remark().column()))
              .integer(
                  "loop_line",
                  "That of the loop that it is about or lies in",
                  it -> it.placed.loop() instanceof Position loop ? loop.line() : null)
              .word("topic", "The optimization", Topic.class, it -> it.remark().topic())
              .word("outcome", "What came of it", Outcome.class, it -> it.remark().outcome())
              .word(
                  "cause",
                  "Of a refusal, inferred from the text",
                  Cause.class,
                  it -> it.remark().cause())
              .text("text", "In the compiler's words", it -> it.remark().text())
              .text("callee", "For a remark on inlining", it -> it.remark().callee())
              .integer("repeats", "How often the compiler said it", it -> it.remark().repeats())
              .text("compiler", "Which one", it -> it.remark().compiler())
              .text("pass", "The compiler's own name for it", it -> it.remark().pass())
              .flag(
                  "system_header",
                  "Whether it is noise from a system header",
                  it -> it.placed.isSystemNoise()));

  private RemarkTable() {}

  private static void rows(Facts facts, Consumer<Row> sink) {
    for (Numbered module : facts.modules()) {
      Remarks remarks = module.code.remarks();
      for (Placed placed :
          module.isWhole()
              ? remarks.all()
              : module.functions().stream().flatMap(it -> remarks.in(it).stream()).toList()) {
        sink.accept(new Row(module, placed));
      }
    }
  }

  private static @Nullable Long call(Row it) {
    return it.placed.function() instanceof Function host && it.placed.scope() >= 0
        ? it.module.callId(host, it.module.code.remarks().holder(it.placed))
        : null;
  }
}
