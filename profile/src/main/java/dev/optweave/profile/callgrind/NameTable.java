package dev.optweave.profile.callgrind;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Names of one kind. "(7) main" gives a name a number, and "(7)" then stands for it. */
final class NameTable<T> {
  static final String UNKNOWN = "???";

  private final Map<String, T> byNumber = new HashMap<>();
  private final Function<String, T> meaning;
  private int undefined;

  NameTable(Function<String, T> meaning) {
    this.meaning = meaning;
  }

  T read(String text) {
    int close = text.indexOf(')');
    if (close < 2 || text.charAt(0) != '(' || !Character.isDigit(text.charAt(1))) {
      return meaning.apply(text);
    }
    String number = text.substring(1, close);
    String name = text.substring(close + 1).strip();
    if (!name.isEmpty()) {
      byNumber.put(number, meaning.apply(name));
    }
    T known = byNumber.get(number);
    undefined += known == null ? 1 : 0;
    return known == null ? meaning.apply(UNKNOWN) : known;
  }

  /** How often a number was used that no line had given a name. */
  int undefined() {
    return undefined;
  }
}
