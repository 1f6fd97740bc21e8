package dev.optweave.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What readers skipped or doubted. Any thread may add. Each kind lists its first few messages and
 * counts the rest, so that a badly damaged file can't flood the user.
 */
public final class Warnings {
  private static final int LISTED_PER_KIND = 5;

  private final Map<String, TreeSet<String>> messagesByKind = new TreeMap<>();

  /**
   * Adds a message, unless it is there already.
   *
   * @param kind a plural that completes "and 12 more …", such as "damaged compilation units"
   * @param message one line that names the file, the cause and any remedy
   */
  public synchronized void add(String kind, String message) {
    messagesByKind.computeIfAbsent(kind, _ -> new TreeSet<>()).add(message);
  }

  /** Adds the messages of others, to which no thread is still adding. */
  public void addAll(Warnings others) {
    others.messagesByKind.forEach((kind, messages) -> messages.forEach(text -> add(kind, text)));
  }

  /** The messages, in an order that doesn't depend on which thread came first. */
  public synchronized List<String> list() {
    List<String> lines = new ArrayList<>();
    messagesByKind.forEach(
        (kind, messages) -> {
          messages.stream().limit(LISTED_PER_KIND).forEach(lines::add);
          if (messages.size() > LISTED_PER_KIND) {
            lines.add("and " + (messages.size() - LISTED_PER_KIND) + " more " + kind);
          }
        });
    return lines;
  }
}
