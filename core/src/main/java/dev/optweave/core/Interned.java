package dev.optweave.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct values from 0, so that columns hold ints. One thread fills it. */
public final class Interned<T> {
  private final Map<T, Integer> ids = new HashMap<>();
  private final List<T> values = new ArrayList<>();

  public int intern(T value) {
    Integer known = ids.putIfAbsent(value, values.size());
    if (known != null) {
      return known;
    }
    values.add(value);
    return values.size() - 1;
  }

  public List<T> list() {
    return Collections.unmodifiableList(values);
  }
}
