package dev.optweave.capture.build;

import dev.optweave.capture.store.StoreWriter.Linked;
import dev.optweave.core.Warnings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What happened in a build, as its compiler calls report it from their threads. */
public final class Tally {
  private final Warnings warnings = new Warnings();
  private final Set<Path> objects = new LinkedHashSet<>();
  private final Map<Path, Linked> linked = new LinkedHashMap<>();
  private int sources;
  private int leftAlone;
  private int unknownObjects;

  Tally() {}

  synchronized void addObject(Path object) {
    objects.add(object);
    sources++;
  }

  synchronized void addLinked(Path output, int compiled, Linked kept) {
    sources += compiled;
    unknownObjects = Math.max(unknownObjects, kept.unknownObjects());
    if (kept.units() > 0) {
      linked.put(output, kept);
    }
  }

  synchronized void addLeftAlone() {
    leftAlone++;
  }

  public Warnings warnings() {
    return warnings;
  }

  /** How many source files were compiled and kept. */
  public synchronized int sources() {
    return sources;
  }

  public synchronized List<Path> objects() {
    return List.copyOf(objects);
  }

  /** Programs and libraries, in the order in which they were linked. */
  public synchronized List<Path> linked() {
    return List.copyOf(linked.keySet());
  }

  /** Calls that made no code, or were trials of a configure step. */
  public synchronized int leftAlone() {
    return leftAlone;
  }

  /** The most object files without records that one link took. */
  public synchronized int unknownObjects() {
    return unknownObjects;
  }
}
