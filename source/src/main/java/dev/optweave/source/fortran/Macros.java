package dev.optweave.source.fortran;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The macros of one file. Those without parameters are replaced; the others are only known. */
final class Macros {
  private static final Pattern WORD = Pattern.compile("\\w++");
  private static final Pattern DEFINED =
      Pattern.compile("\\bdefined\\b\\s*+(?:\\(\\s*+(\\w++)\\s*+\\)|(\\w++))");
  private static final int MOST_PASSES = 4;
  private static final int MOST_GROWTH = 1000;

  private final Map<String, String> values = new HashMap<>();
  private final Set<String> withParameters = new HashSet<>();

  /** Takes what follows {@code #define}. */
  void define(String definition) {
    Matcher name = WORD.matcher(definition);
    if (name.lookingAt() && definition.startsWith("(", name.end())) {
      withParameters.add(name.group().toLowerCase(Locale.ROOT));
      values.put(name.group(), name.group());
    } else if (name.lookingAt()) {
      values.put(name.group(), definition.substring(name.end()).strip());
    }
  }

  void undefine(String name) {
    values.remove(name);
  }

  boolean isDefined(String name) {
    return values.containsKey(name);
  }

  /** Whether a name in lower case that looks like a call was a macro. */
  boolean hasParameters(String name) {
    return withParameters.contains(name);
  }

  boolean holds(String condition) {
    return Condition.holds(
        expand(
            DEFINED
                .matcher(condition)
                .replaceAll(it -> isDefined(it.group(it.group(1) == null ? 2 : 1)) ? "1" : "0")));
  }

  String expand(String line) {
    String text = line;
    for (int pass = 0; pass < MOST_PASSES && !values.isEmpty(); pass++) {
      StringBuilder next = new StringBuilder();
      int copied = 0;
      for (Matcher word = WORD.matcher(text); word.find(); ) {
        String value = values.get(word.group());
        if (value != null
            && next.length() + value.length() + text.length() - copied
                <= line.length() + MOST_GROWTH) {
          next.append(text, copied, word.start()).append(value);
          copied = word.end();
        }
      }
      if (copied == 0) {
        break;
      }
      text = next.append(text, copied, text.length()).toString();
    }
    return text;
  }
}
