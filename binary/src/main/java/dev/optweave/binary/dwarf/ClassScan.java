package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks a unit's entries for the definitions of classes, and decodes no others. */
final class ClassScan {
  /** A unit from dwz or of one type may hold C++ without saying so. */
  private static final List<Language> LANGUAGES = List.of(Language.CPP, Language.OTHER);

  /** Bounds the memory that the prefixes of deeply nested entries take. */
  private static final int LONGEST_PREFIX = 4096;

  private final Unit unit;
  private final Die die;
  private final Map<String, Long> definitions;

  /** What goes before a name in each open entry; null where that takes following references. */
  private final List<@Nullable String> prefixes = new ArrayList<>();

  private ClassScan(Unit unit, Map<String, Long> definitions) {
    this.unit = unit;
    this.definitions = definitions;
    die = new Die(unit, unit.header().firstEntry(), Window.SCAN);
  }

  /** Adds to the ids of the definitions by name. Of several, the first is kept. */
  static void read(Unit unit, Map<String, Long> definitions) {
    try {
      if (LANGUAGES.contains(unit.language())) {
        new ClassScan(unit, definitions).walk();
      }
    } catch (InputException e) {
      unit.context().skipped(e, "the unit's further classes are");
    }
  }

  static boolean isClass(int tag) {
    return tag == Tag.CLASS_TYPE || tag == Tag.STRUCTURE_TYPE || tag == Tag.UNION_TYPE;
  }

  /** Null for a class that has none. */
  static @Nullable String qualifiedName(Description type) {
    String name = type.string(Attribute.NAME);
    return name == null
        ? null
        : type.declaration().unit().context().declarations().prefix(type) + name;
  }

  private void walk() {
    byte[] leafSizes = unit.abbreviations().plainLeafSizes();
    if (die.next()) {
      die.skip();
      enter("");
    }
    while (!prefixes.isEmpty()) {
      die.skipLeaves(leafSizes);
      if (die.next()) {
        visit(prefixes.getLast());
      } else {
        prefixes.removeLast();
      }
    }
  }

  private void visit(@Nullable String prefix) {
    int tag = die.tag();
    if (!die.hasChildren()) {
      die.skip();
    } else if (isClass(tag) || tag == Tag.NAMESPACE) {
      die.read();
      boolean isPlain = !die.has(Attribute.SPECIFICATION) && !die.has(Attribute.SIGNATURE);
      String own = die.string(Attribute.NAME);
      String name = prefix != null && own != null && isPlain ? prefix.concat(own) : null;
      if (tag != Tag.NAMESPACE && die.has(Attribute.BYTE_SIZE) && !die.has(Attribute.DECLARATION)) {
        define(name != null ? name : qualifiedName(new Description(Die.at(unit, die.offset()))));
      }
      enter(name == null || name.length() > LONGEST_PREFIX ? null : name.concat("::"));
    } else if (tag == Tag.LEXICAL_BLOCK
        || (tag == Tag.SUBPROGRAM && !die.has(Attribute.DECLARATION))) {
      die.skip();
      enter(null);
    } else {
      die.skipTree();
    }
  }

  private void define(@Nullable String name) {
    if (name != null && definitions.getOrDefault(name, Long.MAX_VALUE) > die.id()) {
      definitions.merge(name, die.id(), Math::min);
    }
  }

  private void enter(@Nullable String prefix) {
    if (die.hasChildren()) {
      prefixes.add(prefix);
    }
  }
}
