package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.InputException;
import dev.optweave.core.Interned;
import dev.optweave.core.Sorted;
import dev.optweave.core.Warnings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What all the files that make up one module's debug information have in common. */
final class Context {
  private final Warnings warnings;
  private final Interned<String> files = new Interned<>();
  private final AtomicInteger sectionCount = new AtomicInteger();
  private final Map<Integer, InfoSection> sectionsByNumber = new ConcurrentHashMap<>();
  private final Declarations declarations = new Declarations(this);
  private final long[] codeStarts;
  private final long[] codeEnds;

  Context(ElfFile binary, Warnings warnings) {
    this.warnings = warnings;
    List<Section> code = new ArrayList<>();
    for (Section section : binary.sections()) {
      if (section.isCode() && section.size() > 0) {
        code.add(section);
      }
    }
    code.sort(Comparator.comparingLong(Section::address));
    codeStarts = new long[code.size()];
    codeEnds = new long[code.size()];
    for (int i = 0; i < code.size(); i++) {
      codeStarts[i] = code.get(i).address();
      codeEnds[i] = codeStarts[i] + code.get(i).size();
    }
  }

  Warnings warnings() {
    return warnings;
  }

  Interned<String> files() {
    return files;
  }

  Declarations declarations() {
    return declarations;
  }

  /**
   * Whether an address is that of code which the linker kept. For code that they drop, linkers
   * write 0, 1, -1, -2 or an offset from 0.
   */
  boolean isLive(long address) {
    int section = Sorted.floor(codeStarts, address);
    return address > 1 && section >= 0 && address < codeEnds[section];
  }

  /** Cuts a section into units and gives its entries their ids. */
  InfoSection add(DwarfFile file, DebugSection bytes) {
    int number = sectionCount.getAndIncrement();
    InfoSection section = new InfoSection(file, bytes, number);
    sectionsByNumber.put(number, section);
    return section;
  }

  /** The entry with an id, with its attributes read. */
  Die die(long id) {
    InfoSection section = Objects.requireNonNull(sectionsByNumber.get(InfoSection.numberIn(id)));
    long offset = InfoSection.offsetIn(id);
    return Die.at(section.unitHolding(offset), offset);
  }

  /** Warns of damage. What it costs is a subject and verb, such as "the unit is". */
  void skipped(InputException damage, String cost) {
    warnings.add("faults in debug information", damage.getMessage() + "; " + cost + " skipped");
  }
}
