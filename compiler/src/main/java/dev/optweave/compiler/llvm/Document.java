package dev.optweave.compiler.llvm;

import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import java.util.Map;

/**
 * One of LLVM's records.
 *
 * @param kind such as Passed, Missed or AnalysisFPCommute
 * @param text the values of all arguments, joined
 * @param arguments the first value of each key
 */
record Document(
    String kind, String name, Origin origin, String text, Map<String, String> arguments) {
  /** The number in an argument, such as the 2 of "vscale x 2", or -1. */
  long number(String key) {
    return Draft.numberAfter("", arguments.getOrDefault(key, "").replace("vscale x ", ""));
  }
}
