package dev.optweave.core;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each distinct string a small number, so that columns hold ints. Any thread may use it. */
public final class StringPool {
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> strings = new ArrayList<>();

  public synchronized int intern(String text) {
    Integer known = ids.putIfAbsent(text, strings.size());
    if (known != null) {
      return known;
    }
    strings.add(text);
    return strings.size() - 1;
  }

  /** The number of a string, or -1 if it was never interned. */
  public synchronized int find(String text) {
    return ids.getOrDefault(text, -1);
  }

  public synchronized String get(int id) {
    return strings.get(id);
  }

  public synchronized int size() {
    return strings.size();
  }
}
