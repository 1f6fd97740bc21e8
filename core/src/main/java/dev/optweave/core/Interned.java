package dev.optweave.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct values from 0, so that columns hold ints. Any thread may use it. */
public final class Interned<T> {
  private final Map<T, Integer> ids = new HashMap<>();
  private final List<T> values = new ArrayList<>();

  public synchronized int intern(T value) {
    Integer known = ids.putIfAbsent(value, values.size());
    if (known != null) {
      return known;
    }
    values.add(value);
    return values.size() - 1;
  }

  /** The number of a value, or -1 if it was never interned. */
  public synchronized int find(T value) {
    return ids.getOrDefault(value, -1);
  }

  public synchronized T get(int id) {
    return values.get(id);
  }

  public synchronized int size() {
    return values.size();
  }

  /** A view, to be read while no other thread interns. */
  public List<T> list() {
    return Collections.unmodifiableList(values);
  }
}
