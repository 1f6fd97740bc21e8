package dev.optweave.source.clang;

import static dev.optweave.source.tree.Forest.NONE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.source.clang.LibClang.Slot;
import dev.optweave.source.tree.Forest;
import dev.optweave.source.tree.Forest.Symbol;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Linkage;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Makes the symbols of one unit, each once. It recurses as deep as scopes nest, which clang limits,
 * in a process whose end costs only this unit.
 */
final class Symbols {
  static final MemorySegment SPELLING = LibClang.function("getCursorSpelling");
  static final MemorySegment LOCATION = LibClang.function("getCursorLocation");
  static final MemorySegment TEMPLATE = LibClang.function("getSpecializedCursorTemplate");
  static final MemorySegment IS_VIRTUAL = LibClang.function("CXXMethod_isVirtual");

  private static final MemorySegment CANONICAL = LibClang.function("getCanonicalCursor");
  private static final MemorySegment PARENT = LibClang.function("getCursorSemanticParent");
  private static final MemorySegment LINKAGE = LibClang.function("getCursorLinkage");
  private static final MemorySegment USR = LibClang.function("getCursorUSR");
  private static final MemorySegment DISPLAY_NAME = LibClang.function("getCursorDisplayName");
  private static final MemorySegment OVERRIDDEN = LibClang.function("getOverriddenCursors");
  private static final MemorySegment DISPOSE = LibClang.function("disposeOverriddenCursors");
  private static final Slot PLACE = new Slot(LibClang.TRIPLE);

  private final Forest forest;
  private final Places places;
  private final SegmentAllocator scratch;
  private final PairIndex declarations = new PairIndex();
  private final IntList symbolOfDeclaration = new IntList();
  private final List<Kind> kinds = new ArrayList<>();
  private final BitSet dependent = new BitSet();

  Symbols(Forest forest, Places places, SegmentAllocator scratch) {
    this.forest = forest;
    this.places = places;
    this.scratch = scratch;
  }

  /** That of a declaration or a macro's definition; NONE for any other cursor. */
  int of(MemorySegment cursor) {
    int kind = LibClang.kind(cursor);
    if (!CursorKinds.isDeclaration(kind) && CursorKinds.of(kind) != Kind.MACRO_DEFINITION) {
      return NONE;
    }
    long address = LibClang.word(cursor, 1);
    int id = declarations.intern(0, address);
    if (id == symbolOfDeclaration.size()) {
      symbolOfDeclaration.add(NONE);
      MemorySegment first = LibClang.cursorOf(CANONICAL, scratch, cursor);
      boolean isFirst = LibClang.word(first, 1) == address;
      symbolOfDeclaration.set(id, isFirst ? make(first) : of(first));
    }
    return symbolOfDeclaration.get(id);
  }

  /** Stands for the file that an include found. */
  int ofFile(int file) {
    return file == NONE ? NONE : intern(Kind.INCLUDE, row(Kind.INCLUDE, file, NONE, NONE));
  }

  Kind kind(int symbol) {
    return kinds.get(symbol);
  }

  String name(int symbol) {
    return forest.strings().get(forest.symbols().get(symbol, Symbol.NAME));
  }

  /** Whether it is a function that instantiates or specializes a template. */
  boolean hasTemplate(int symbol) {
    return kinds.get(symbol).isFunction() && forest.symbols().get(symbol, Symbol.TEMPLATE) != NONE;
  }

  /** Whether it is a template, or lies within one. */
  boolean isDependent(int symbol) {
    return dependent.get(symbol);
  }

  boolean isInUnnamedClass(int symbol) {
    int scope = forest.symbols().get(symbol, Symbol.SCOPE);
    return scope != NONE && kind(scope).isRecord() && forest.symbols().get(scope, Symbol.NAME) == 0;
  }

  private int make(MemorySegment cursor) {
    Kind kind = CursorKinds.of(cursor);
    int scope = kind == Kind.MACRO_DEFINITION ? NONE : scopeOf(cursor);
    boolean isInFunction = scope != NONE && kind(scope).isFunction();
    if (kind == Kind.OTHER_DECLARATION && isInFunction) {
      kind = Kind.VARIABLE; // A structured binding, or a name in one.
    }
    Linkage linkage = linkageOf(cursor, kind);
    int[] row = row(kind, NONE, scope, NONE);
    if (kind.isFunction() || kind.isRecord()) {
      row[Symbol.TEMPLATE] = templateOf(cursor, kind);
    }
    row[Symbol.NAME] = forest.strings().intern(nameOf(cursor, kind, row[Symbol.TEMPLATE] != NONE));
    boolean isVirtual = kind.isFunction() && LibClang.intOf(IS_VIRTUAL, cursor) != 0;
    row[Symbol.OVERRIDES] = isVirtual ? overridden(cursor) : NONE;
    row[Symbol.HEAD] = Symbol.head(kind, linkage, isVirtual, 0);

    boolean isLocal =
        switch (kind) {
          case PARAMETER, TEMPLATE_PARAMETER, MACRO_DEFINITION -> true;
          case VARIABLE -> linkage == Linkage.NONE;
          default -> false;
        };
    // Which header declares these first depends on the order of includes.
    boolean isKnownByName = kind == Kind.TYPEDEF || kind == Kind.NAMESPACE || kind == Kind.USING;
    if (!isLocal && !isKnownByName) {
      row[Symbol.USR] = forest.strings().intern(LibClang.stringOf(USR, cursor));
    }
    if (!isKnownByName && (linkage != Linkage.EXTERNAL || row[Symbol.USR] == 0)) {
      places.find(LibClang.tripleOf(LOCATION, PLACE, cursor));
      row[Symbol.FILE] = places.file;
      row[Symbol.OFFSET] = row[Symbol.USR] == 0 && places.file != NONE ? places.offset : 0;
    }
    int known = forest.symbols().size();
    int symbol = intern(kind, row);
    for (int twin = 1; symbol < known && isLocal && isInFunction; twin++) {
      row[Symbol.HEAD] = Symbol.head(kind, linkage, isVirtual, twin);
      symbol = intern(kind, row);
    }
    if (CursorKinds.isTemplate(LibClang.kind(cursor)) || (scope != NONE && dependent.get(scope))) {
      dependent.set(symbol);
    }
    return symbol;
  }

  private int scopeOf(MemorySegment cursor) {
    MemorySegment parent = LibClang.cursorOf(PARENT, scratch, cursor);
    while (LibClang.kind(parent) == CursorKinds.LINKAGE_SPECIFICATION
        || LibClang.kind(parent) == CursorKinds.UNEXPOSED_DECLARATION) {
      parent = LibClang.cursorOf(PARENT, scratch, parent);
    }
    return of(parent);
  }

  /** A method template of a class template is instantiated in two steps. */
  private int templateOf(MemorySegment cursor, Kind kind) {
    int template = of(LibClang.cursorOf(TEMPLATE, scratch, cursor));
    return kind.isFunction() && template != NONE && hasTemplate(template)
        ? forest.symbols().get(template, Symbol.TEMPLATE)
        : template;
  }

  private static Linkage linkageOf(MemorySegment cursor, Kind kind) {
    if (kind == Kind.TYPEDEF || kind == Kind.PARAMETER) {
      return Linkage.NONE;
    }
    return switch (LibClang.intOf(LINKAGE, cursor)) { // CXLinkageKind
      case 2, 3 -> Linkage.INTERNAL;
      case 4 -> Linkage.EXTERNAL;
      default -> Linkage.NONE;
    };
  }

  private static String nameOf(MemorySegment cursor, Kind kind, boolean hasTemplate) {
    String name =
        LibClang.stringOf(kind.isRecord() && hasTemplate ? DISPLAY_NAME : SPELLING, cursor);
    if ((kind == Kind.CONSTRUCTOR || kind == Kind.DESTRUCTOR) && name.indexOf('<') > 0) {
      return name.substring(0, name.indexOf('<'));
    }
    // Since 16, libclang describes what has no name: "(unnamed struct at a.c:1:2)".
    return name.endsWith(")") && name.contains(" at ") ? "" : Types.portable(name);
  }

  private int overridden(MemorySegment method) {
    MemorySegment results = scratch.allocate(JAVA_LONG, 2);
    LibClang.longOf(OVERRIDDEN, method, results.address(), results.address() + 8);
    long cursors = results.get(JAVA_LONG, 0);
    long size = LibClang.CURSOR.byteSize();
    int list = NONE;
    for (int i = results.get(JAVA_INT, 8) - 1; i >= 0; i--) {
      int element = of(LibClang.MEMORY.asSlice(cursors + i * size, size));
      list = intern(Kind.EMPTY, row(Kind.EMPTY, NONE, element, list));
    }
    LibClang.call(DISPOSE, cursors);
    return list;
  }

  private static int[] row(Kind kind, int file, int scope, int overrides) {
    int[] row = new int[Symbol.WIDTH];
    row[Symbol.HEAD] = Symbol.head(kind, Linkage.NONE, false, 0);
    row[Symbol.FILE] = file;
    row[Symbol.SCOPE] = scope;
    row[Symbol.TEMPLATE] = NONE;
    row[Symbol.OVERRIDES] = overrides;
    return row;
  }

  private int intern(Kind kind, int[] row) {
    int symbol = forest.symbols().intern(row);
    if (symbol == kinds.size()) {
      kinds.add(kind);
    }
    return symbol;
  }
}
