package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Name;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Finds the calls of a source file that were inlined and left code. */
final class InlinedCalls {
  record Call(Function function, int scope, int line, int instructions) {
    String callee(CodeModule code) {
      return Name.of(code.scopeName(function, scope)).brief();
    }
  }

  private InlinedCalls() {}

  static List<Call> at(CodeModule code, int file, IntPredicate isLine) {
    List<Call> calls = new ArrayList<>();
    for (int index : code.fileIndex().of(file).functions()) {
      Function function = code.functions().get(index);
      Attribution attribution = code.attribution(function);
      for (int scope = 1; scope < attribution.size(); scope++) {
        Position site = attribution.callSite(scope);
        int instructions = attribution.instructions(scope);
        if (site.isKnown() && site.file() == file && isLine.test(site.line()) && instructions > 0) {
          calls.add(new Call(function, scope, site.line(), instructions));
        }
      }
    }
    return calls;
  }
}
