package dev.optweave.binary.elf;

import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds sections by name and by address. */
final class SectionIndex {
  private final List<Section> all;
  private final Map<String, Section> byName = new HashMap<>();
  private final Section[] byAddress;
  private final long[] starts;

  SectionIndex(List<Section> sections) {
    all = List.copyOf(sections);
    List<Section> placed = new ArrayList<>();
    for (Section section : sections) {
      byName.putIfAbsent(section.name(), section);
      // .tbss takes no room in a linked file: its addresses are those of the next section.
      boolean roomless = (section.flags() & Section.TLS) != 0 && section.type() == Section.NOBITS;
      if (section.isAllocated() && section.size() > 0 && !roomless) {
        placed.add(section);
      }
    }
    placed.sort(Comparator.comparingLong(Section::address));
    byAddress = placed.toArray(new Section[0]);
    starts = new long[byAddress.length];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = byAddress[i].address();
    }
  }

  List<Section> all() {
    return all;
  }

  @Nullable Section named(String name) {
    return byName.get(name);
  }

  @Nullable Section at(long address) {
    int i = Sorted.floor(starts, address);
    return i >= 0 && byAddress[i].contains(address) ? byAddress[i] : null;
  }
}
