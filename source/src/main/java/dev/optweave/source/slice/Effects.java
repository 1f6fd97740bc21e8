package dev.optweave.source.slice;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** What a function and its callees do to the memory that its caller can see. It only ever grows. */
final class Effects {
  /** A pointer that is stored in one location and leads to another. */
  record Link(Location from, Location to) {}

  /** Each location costs a vertex at each call, so beyond these they are told apart less. */
  static final int MOST_LOCATIONS = 64;

  private static final int MOST_LINKS = 16;

  private final IntPredicate isGlobal;
  private final int mostLocations;
  private final Set<Location> reads = new LinkedHashSet<>();
  private final Set<Location> writes = new LinkedHashSet<>();
  private final Set<Link> links = new LinkedHashSet<>();
  private boolean joinsFields;
  private boolean joinsGlobals;

  Effects(IntPredicate isGlobal, int mostLocations) {
    this.mostLocations = mostLocations;
    this.isGlobal = isGlobal;
  }

  List<Location> reads() {
    return List.copyOf(reads);
  }

  List<Location> writes() {
    return List.copyOf(writes);
  }

  List<Link> links() {
    return List.copyOf(links);
  }

  /** What a location of its lists stands for, given that those of single fields are listed too. */
  Location apart(Location listed) {
    boolean isRest = !joinsFields && listed.depth() > 0 && listed.field() == Location.ANY_FIELD;
    return isRest ? listed.member(Location.OTHER_FIELDS) : listed;
  }

  /** Whether a write replaces the caller's value, since the old one is passed in to be kept. */
  boolean passesThrough(Location written) {
    return written.depth() == 0 && written.variable() >= 0;
  }

  /** Says whether anything was new. */
  boolean add(Set<Location> read, Set<Location> written, Set<Link> linked) {
    List<Object> before =
        List.of(reads.size(), writes.size(), links.size(), joinsFields, joinsGlobals);
    read.forEach(it -> reads.add(coarse(it)));
    written.forEach(it -> writes.add(coarse(it)));
    writes.stream().filter(this::passesThrough).forEach(reads::add);
    while (!joinsGlobals && Math.max(reads.size(), writes.size()) > mostLocations) {
      joinsGlobals = joinsFields;
      joinsFields = true;
      coarsen(reads);
      coarsen(writes);
    }
    linked.stream().takeWhile(_ -> links.size() < MOST_LINKS).forEach(links::add);
    return !before.equals(
        List.of(reads.size(), writes.size(), links.size(), joinsFields, joinsGlobals));
  }

  private void coarsen(Set<Location> locations) {
    List<Location> all = locations.stream().map(this::coarse).toList();
    locations.clear();
    locations.addAll(all);
  }

  private Location coarse(Location location) {
    if (joinsGlobals && isGlobal.test(location.variable())) {
      return Location.of(Location.GLOBALS);
    }
    return joinsFields ? location.whole() : location;
  }
}
