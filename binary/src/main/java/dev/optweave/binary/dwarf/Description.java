package dev.optweave.binary.dwarf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is said about one thing: an entry, and those that it completes through its abstract
 * origin, specification or type signature. The first entry to have an attribute decides it.
 */
final class Description {
  private static final int MAX_ENTRIES = 16;

  private final List<Die> entries = new ArrayList<>(3);

  /** Starts at an entry whose attributes have been read. */
  Description(Die first) {
    entries.add(first);
    for (long id = completed(first); id != Die.NONE; id = completed(entries.getLast())) {
      if (entries.size() == MAX_ENTRIES) {
        throw first.error("entries refer to one another in a circle");
      }
      entries.add(first.unit().context().die(id));
    }
  }

  private static long completed(Die die) {
    if (die.has(Attribute.ABSTRACT_ORIGIN)) {
      return die.reference(Attribute.ABSTRACT_ORIGIN);
    }
    return die.reference(
        die.has(Attribute.SPECIFICATION) ? Attribute.SPECIFICATION : Attribute.SIGNATURE);
  }

  /** The entry that stands where the thing was declared, inside its class or namespace. */
  Die declaration() {
    return entries.getLast();
  }

  /** The first entry with an attribute, or else the last one. */
  Die holder(Attribute attribute) {
    for (Die die : entries) {
      if (die.has(attribute)) {
        return die;
      }
    }
    return declaration();
  }

  /** The text of an attribute, or null if it is absent or empty. */
  @Nullable String string(Attribute attribute) {
    String text = holder(attribute).string(attribute);
    return text == null || text.isEmpty() ? null : text;
  }

  long reference(Attribute attribute) {
    return holder(attribute).reference(attribute);
  }

  /** What an attribute refers to, which must not be {@link Die#NONE}. */
  Description referred(Attribute attribute) {
    return new Description(declaration().unit().context().die(reference(attribute)));
  }

  boolean flag(Attribute attribute) {
    return holder(attribute).number(attribute) != 0;
  }

  /** The id of the declaring file, or -1. A file number means what its own entry's unit says. */
  int file() {
    Die die = holder(Attribute.DECL_FILE);
    return die.has(Attribute.DECL_FILE)
        ? die.unit().files().id(die.smallNumber(Attribute.DECL_FILE))
        : -1;
  }

  int line() {
    return holder(Attribute.DECL_LINE).smallNumber(Attribute.DECL_LINE);
  }
}
