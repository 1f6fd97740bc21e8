package dev.optweave.source.clang;

import dev.optweave.core.PairIndex;
import dev.optweave.source.clang.LibClang.Slot;
import dev.optweave.source.tree.Strings;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Resolves the types of one unit. Each is spelled once. */
final class Types {
  /** The spelling is a number in the unit's strings. */
  record Type(int spelling, TypeClass typeClass, int traits) {}

  static final Type NONE = new Type(0, TypeClass.NONE, 0);

  /** Expression templates make types of megabytes. */
  private static final int LONGEST_SPELLING = 1000;

  private static final Pattern FOLDER = Pattern.compile(" at [^()]*/(?=[^/()]*:\\d+:\\d+\\))");
  private static final MemorySegment CURSOR_TYPE = LibClang.function("getCursorType");
  private static final MemorySegment CANONICAL = LibClang.function("getCanonicalType");
  private static final MemorySegment SPELLING = LibClang.function("getTypeSpelling");
  private static final MemorySegment POINTEE = LibClang.function("getPointeeType");
  private static final MemorySegment IS_CONST = LibClang.function("isConstQualifiedType");
  private static final MemorySegment DECLARATION = LibClang.function("getTypeDeclaration");
  private static final Slot WRITTEN = new Slot(LibClang.TRIPLE);
  private static final Slot RESOLVED = new Slot(LibClang.TRIPLE);
  private static final Slot RECORD = new Slot(LibClang.CURSOR);

  private final Strings strings;
  private final PairIndex written = new PairIndex();
  private final List<Type> ofWritten = new ArrayList<>();
  private final PairIndex resolved = new PairIndex();
  private final List<Type> ofResolved = new ArrayList<>();

  Types(Strings strings) {
    this.strings = strings;
  }

  Type of(MemorySegment cursor) {
    MemorySegment type = LibClang.tripleOf(CURSOR_TYPE, WRITTEN, cursor);
    if (LibClang.kind(type) == 0) {
      return NONE;
    }
    int id = written.intern(0, LibClang.word(type, 1));
    if (id == ofWritten.size()) {
      ofWritten.add(resolve(LibClang.typeOfType(CANONICAL, RESOLVED, type)));
    }
    return ofWritten.get(id);
  }

  /** The declaration of a cursor's type. The next call overwrites it. */
  static MemorySegment declarationOf(MemorySegment cursor) {
    return LibClang.cursorOfType(
        DECLARATION, RECORD, LibClang.tripleOf(CURSOR_TYPE, WRITTEN, cursor));
  }

  /** Clang names an unnamed type by its place, with the path by which this unit reached it. */
  static String portable(String spelling) {
    String cut = spelling.contains(" at ") ? FOLDER.matcher(spelling).replaceAll(" at ") : spelling;
    return cut.length() > LONGEST_SPELLING ? cut.substring(0, LONGEST_SPELLING) + "…" : cut;
  }

  private Type resolve(MemorySegment type) {
    int id = resolved.intern(0, LibClang.word(type, 1));
    if (id == ofResolved.size()) {
      TypeClass typeClass = classOf(LibClang.kind(type));
      String spelling = portable(LibClang.stringOfType(SPELLING, type));
      int promise = spelling.lastIndexOf(" noexcept");
      // Clang works out an implied noexcept only in units that need it.
      if (typeClass == TypeClass.FUNCTION && promise > 0 && spelling.endsWith(" noexcept")) {
        spelling = spelling.substring(0, promise);
      }
      int traits = isConst(type) ? Trait.CONST.bit() : 0;
      if ((typeClass == TypeClass.POINTER || typeClass == TypeClass.REFERENCE)
          && isConst(LibClang.typeOfType(POINTEE, WRITTEN, type))) {
        traits |= Trait.POINTS_TO_CONST.bit();
      }
      ofResolved.add(new Type(strings.intern(spelling), typeClass, traits));
    }
    return ofResolved.get(id);
  }

  private static boolean isConst(MemorySegment type) {
    return LibClang.intOfTriple(IS_CONST, type, 0, 0) != 0;
  }

  /** From a CXTypeKind. */
  private static TypeClass classOf(int kind) {
    return switch (kind) {
      case 2 -> TypeClass.VOID;
      case 21, 22, 23, 30, 31, 32, 39, 40, 100 -> TypeClass.FLOATING;
      case 24, 101, 102, 117 -> TypeClass.POINTER;
      case 103, 104 -> TypeClass.REFERENCE;
      case 105 -> TypeClass.RECORD;
      case 106 -> TypeClass.INTEGER;
      case 110, 111 -> TypeClass.FUNCTION;
      case 112, 114, 115, 116 -> TypeClass.ARRAY;
      case 113, 176 -> TypeClass.VECTOR;
      default -> kind >= 3 && kind <= 20 ? TypeClass.INTEGER : TypeClass.OTHER;
    };
  }
}
