package dev.optweave.binary.elf;

import dev.optweave.core.InputException;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Writes and reads an object file's made-up addresses as ".text.foo+0x10". Sections that share a
 * name also get their index, as in ".text#7+0x10".
 */
final class ObjectAddresses {
  private final String file;
  private final ObjectLayout layout;
  private final List<Section> placed = new ArrayList<>();
  private final Map<String, Integer> usesOfName = new HashMap<>();
  private final Map<String, Section> byLabel = new HashMap<>();
  private final long[] starts;
  private final String[] labels;

  ObjectAddresses(String file, List<Section> sections, ObjectLayout layout) {
    this.file = file;
    this.layout = layout;
    for (Section section : sections) {
      if (section.isAllocated()) {
        placed.add(section);
        usesOfName.merge(section.name(), 1, Integer::sum);
      }
    }
    placed.sort(Comparator.comparingLong(Section::address));
    starts = new long[placed.size()];
    labels = new String[placed.size()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = placed.get(i).address();
      labels[i] = label(placed.get(i));
      byLabel.put(labels[i], placed.get(i));
    }
  }

  /** A hexadecimal number, with or without 0x. */
  static OptionalLong number(String text) {
    String digits = text.regionMatches(true, 0, "0x", 0, 2) ? text.substring(2) : text;
    try {
      return digits.isEmpty()
          ? OptionalLong.empty()
          : OptionalLong.of(HexFormat.fromHexDigitsToLong(digits));
    } catch (IllegalArgumentException e) {
      return OptionalLong.empty();
    }
  }

  /** A place in no section is written after its symbol, and can't be read back. */
  String format(long address) {
    int i = Sorted.floor(starts, address);
    if (i >= 0 && address - starts[i] <= placed.get(i).size()) { // Ranges end one past a section.
      return plus(labels[i], address - starts[i]);
    }
    String slot = layout.importAt(address);
    if (slot != null) {
      return slot + "@GOT";
    }
    long start = layout.externalStart(address);
    String external = layout.externalAt(start);
    if (external == null) {
      return plus("*ABS*", address);
    }
    return start == address ? external : plus(external, address - start);
  }

  long parse(String text) {
    int plus = text.lastIndexOf('+');
    OptionalLong offset = number(text.substring(plus + 1));
    if (offset.isEmpty()) {
      throw new InputException(file + ": " + text + " is not an address; write one as .text+0x10");
    }
    Section section =
        plus < 0 ? onlyCodeWith(offset.getAsLong(), text) : byLabel.get(text.substring(0, plus));
    if (section == null) {
      String name = text.substring(0, plus);
      List<Section> namesakes = placed.stream().filter(other -> other.name().equals(name)).toList();
      throw namesakes.isEmpty()
          ? new InputException(file + ": has no section of code or data named " + name)
          : ambiguous(text, namesakes, offset.getAsLong());
    } else if (Long.compareUnsigned(offset.getAsLong(), section.size()) > 0) {
      throw new InputException(file + ": " + text + " lies past the end of its section");
    }
    return section.address() + offset.getAsLong();
  }

  private Section onlyCodeWith(long offset, String text) {
    List<Section> holders = new ArrayList<>();
    for (Section section : placed) {
      if (section.isCode() && section.contains(section.address() + offset)) {
        holders.add(section);
      }
    }
    if (holders.isEmpty()) {
      throw new InputException(file + ": no section of code reaches offset " + text);
    } else if (holders.size() > 1) {
      throw ambiguous(text, holders, offset);
    }
    return holders.getFirst();
  }

  private InputException ambiguous(String text, List<Section> choices, long offset) {
    return new InputException(
        file
            + ": "
            + text
            + " could be in "
            + choices.size()
            + " sections; name one, as in "
            + plus(label(choices.getLast()), offset));
  }

  private String label(Section section) {
    String name = section.name();
    if (name.chars().anyMatch(c -> Character.isWhitespace(c) || Character.isISOControl(c))) {
      return "#" + section.index();
    }
    return usesOfName.getOrDefault(name, 0) == 1 && name.indexOf('#') < 0
        ? name
        : name + "#" + section.index();
  }

  private static String plus(String base, long offset) {
    return base + "+0x" + Long.toHexString(offset);
  }
}
