package dev.optweave.compiler.transformed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Shortens the long names of one LLVM function's blocks and values. Each round of inlining or
 * unswitching adds a suffix, and the block after an inlined call has the callee's linkage name. An
 * ellipsis and a number keep the short names apart.
 */
final class ShortNames {
  private static final int LONGEST = 28;
  private static final String NAME = "(\"[^\"]*+\"|[-\\w$.]++)";
  private static final Pattern DEFINITION = Pattern.compile(NAME + ":|  %" + NAME + " = ");
  private static final Pattern USE = Pattern.compile("%" + NAME);
  private static final Pattern HISTORY =
      Pattern.compile("\"|(?<![^\"])_Z[^.]*+\\.?|\\.(?:i|us)\\d*+(?![^.\"])");

  private final Map<String, String> shortByLong = new HashMap<>();

  ShortNames(List<String> lines) {
    for (String line : lines) {
      Matcher definition = DEFINITION.matcher(line);
      if (definition.lookingAt()) {
        add(definition.group(definition.group(1) == null ? 2 : 1));
      }
    }
  }

  String in(String text) {
    return USE.matcher(text)
        .replaceAll(
            use -> Matcher.quoteReplacement(shortByLong.getOrDefault(use.group(1), use.group())));
  }

  private void add(String name) {
    if (name.length() > LONGEST || name.contains(".i.i.")) {
      String stem = HISTORY.matcher(name).replaceAll("").replaceAll("[^\\w.]", "");
      String shown = stem.substring(0, Math.min(stem.length(), LONGEST));
      shortByLong.put(name, "%" + shown + "…" + (shortByLong.size() + 1));
    }
  }
}
