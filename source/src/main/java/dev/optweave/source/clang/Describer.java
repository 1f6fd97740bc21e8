package dev.optweave.source.clang;

import static dev.optweave.source.tree.Forest.NONE;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.source.clang.LibClang.Slot;
import dev.optweave.source.tree.Forest;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Operator;
import dev.optweave.source.tree.Trait;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;

/** Asks libclang about the cursors of one unit, and no more than each kind needs. */
final class Describer {
  static final MemorySegment REFERENCED = LibClang.function("getCursorReferenced");

  private static final MemorySegment EXTENT = LibClang.function("getCursorExtent");
  private static final MemorySegment IS_DEFINITION = LibClang.function("isCursorDefinition");
  private static final MemorySegment IS_INVALID = LibClang.function("isInvalidDeclaration");
  private static final MemorySegment STORAGE = LibClang.function("Cursor_getStorageClass");
  private static final MemorySegment THREAD_STORAGE = LibClang.function("getCursorTLSKind");
  private static final MemorySegment ACCESS = LibClang.function("getCXXAccessSpecifier");
  private static final MemorySegment IS_INLINE = LibClang.function("Cursor_isFunctionInlined");
  private static final MemorySegment IS_PURE = LibClang.function("CXXMethod_isPureVirtual");
  private static final MemorySegment IS_VIRTUAL_BASE = LibClang.function("isVirtualBase");
  private static final MemorySegment IS_DYNAMIC = LibClang.function("Cursor_isDynamicCall");
  private static final MemorySegment IS_BIT_FIELD = LibClang.function("Cursor_isBitField");
  private static final MemorySegment INITIALIZER =
      LibClang.function("Cursor_getVarDeclInitializer");
  private static final MemorySegment MANGLING = LibClang.function("Cursor_getMangling");
  private static final MemorySegment INCLUDED_FILE = LibClang.function("getIncludedFile");
  private static final MemorySegment OVERLOADS = LibClang.function("getNumOverloadedDecls");
  private static final MemorySegment OVERLOAD = LibClang.function("getOverloadedDecl");
  private static final MemorySegment EVALUATE = LibClang.function("Cursor_Evaluate");
  private static final MemorySegment AS_INTEGER = LibClang.function("EvalResult_getAsUnsigned");
  private static final MemorySegment AS_DOUBLE = LibClang.function("EvalResult_getAsDouble");
  private static final MemorySegment DISPOSE_VALUE = LibClang.function("EvalResult_dispose");
  private static final Slot RANGE = new Slot(LibClang.TRIPLE);
  private static final Slot TARGET = new Slot(LibClang.CURSOR);

  // CX_StorageClass and CX_CXXAccessSpecifier.
  private static final int EXTERN = 2;
  private static final int STATIC = 3;
  private static final int PUBLIC = 1;
  private static final int PROTECTED = 2;
  private static final int PRIVATE = 3;

  final Forest forest = new Forest();
  final Places places;
  final Instances instances;
  private final Symbols symbols;
  private final Types types = new Types(forest.strings());
  private final PairIndex values = new PairIndex();
  private final IntList textOfValue = new IntList();
  private final boolean isCpp;

  /** Whether the root that is being described is the project's, and holds a template so far. */
  private boolean isInProject;

  private boolean isInTemplate;

  Describer(Places places, SegmentAllocator scratch, boolean isCpp) {
    this.places = places;
    this.isCpp = isCpp;
    symbols = new Symbols(forest, places, scratch);
    instances = new Instances(scratch);
  }

  void startRoot(int file) {
    isInProject = !places.files().get(file).isSystem();
    isInTemplate = false;
  }

  /** The draft has its kind, and its parent's place, which it keeps if the cursor has none. */
  void describe(MemorySegment cursor, Draft node, boolean isInParentsMacro) {
    if (isInParentsMacro) {
      node.mark(Trait.FROM_MACRO, true);
    } else {
      place(LibClang.tripleOf(EXTENT, RANGE, cursor), node);
    }
    switch (node.kind.group()) {
      case EXPRESSION -> expression(cursor, node);
      case DECLARATION -> declaration(cursor, node);
      case REFERENCE -> reference(cursor, node);
      case PREPROCESSOR -> preprocessor(cursor, node);
      case STATEMENT -> node.text = node.kind == Kind.LABEL ? spelling(cursor) : 0;
      case ATTRIBUTE -> {}
    }
  }

  void place(MemorySegment range, Draft node) {
    places.find(range);
    if (places.file == NONE) {
      node.end = node.start;
      return;
    }
    node.file = places.file;
    node.start = places.offset;
    node.mark(Trait.FROM_MACRO, Places.isInMacro(range));
    places.findEnd(range);
    node.end =
        places.file == node.file && places.offset > node.start
            ? places.offset
            : places.files().get(node.file).wordEnd(node.start);
  }

  /** Adds what only a node's children tell. The first and last may be the same. */
  void complete(Draft node, Draft first, Draft last) {
    switch (node.kind) {
      case CALL -> {
        // libclang takes f()() for a call of f, and doesn't see through the parentheses of (f)().
        boolean isNamed = first.kind == Kind.NAME || first.kind == Kind.MEMBER;
        if (node.symbol == NONE && isNamed) {
          node.symbol = first.symbol;
        } else if (first.kind == Kind.CALL
            && node.symbol == first.symbol
            && node.symbol != NONE
            && !symbols.name(node.symbol).startsWith("operator")) {
          node.symbol = NONE;
        }
      }
      case FIELD -> {
        if (!last.kind.isExpression() || last.end != node.end || node.is(Trait.FROM_MACRO)) {
          node.traits &= ~Trait.INITIALIZED.bit();
        }
      }
      case UNARY, BINARY -> {
        if (node.operator == Operator.NONE) {
          node.operator = Operators.between(places.files().get(node.file), node, first, last);
        }
      }
      default -> {}
    }
  }

  private void expression(MemorySegment cursor, Draft node) {
    node.type = types.of(cursor);
    switch (node.kind) {
      case NAME, MEMBER, CALL -> use(cursor, node);
      case UNARY, BINARY -> node.operator = Operators.of(cursor, node.kind);
      case LAMBDA -> node.symbol = symbols.of(Types.declarationOf(cursor));
      default -> {
        if (node.is(Trait.FROM_MACRO) && node.kind.isLiteral()) {
          node.text = node.kind == Kind.STRING ? spelling(cursor) : value(cursor, node.kind);
        }
      }
    }
  }

  private void use(MemorySegment cursor, Draft node) {
    MemorySegment target = LibClang.cursorOf(REFERENCED, TARGET, cursor);
    if (LibClang.kind(target) == CursorKinds.OVERLOAD_SET) {
      node.text = spelling(target);
      if (LibClang.intOf(OVERLOADS, target) == 1) {
        node.symbol = symbols.of(LibClang.cursorOf(OVERLOAD, TARGET, target));
      }
      return;
    }
    node.symbol = symbols.of(target);
    if (node.symbol == NONE) {
      node.text = spelling(cursor);
    } else if (isCpp) {
      if (node.kind == Kind.CALL) {
        node.mark(Trait.VIRTUAL, LibClang.intOf(IS_DYNAMIC, cursor) != 0);
        node.kind = LibClang.kind(target) == CursorKinds.CONSTRUCTOR ? Kind.CONSTRUCT : Kind.CALL;
      }
      if (isInProject && symbols.hasTemplate(node.symbol)) {
        instances.use(target);
      }
    }
  }

  private int value(MemorySegment literal, Kind kind) {
    long result = LibClang.longOf(EVALUATE, literal, 0, 0);
    if (result == 0) {
      return 0;
    }
    boolean isReal = kind == Kind.FLOATING;
    long bits =
        isReal
            ? Double.doubleToLongBits(LibClang.doubleAt(AS_DOUBLE, result))
            : LibClang.longAt(AS_INTEGER, result);
    LibClang.longAt(DISPOSE_VALUE, result);
    int id = values.intern(isReal ? 1 : 0, bits);
    if (id == textOfValue.size()) {
      textOfValue.add(
          forest
              .strings()
              .intern(
                  isReal
                      ? String.valueOf(Double.longBitsToDouble(bits))
                      : Long.toUnsignedString(bits)));
    }
    return textOfValue.get(id);
  }

  private void declaration(MemorySegment cursor, Draft node) {
    if (node.kind == Kind.FRIEND || node.kind == Kind.STATIC_ASSERT) {
      return;
    }
    if (isCpp && node.kind != Kind.PARAMETER) {
      access(cursor, node);
    }
    if (node.kind == Kind.ACCESS_SPECIFIER) {
      return;
    }
    node.symbol = symbols.of(cursor);
    if (node.kind == Kind.OTHER_DECLARATION && node.symbol != NONE) {
      node.kind = symbols.kind(node.symbol);
    }
    node.type = types.of(cursor);
    // After an error, clang takes much for a variable that is none, such as a function's type.
    boolean isMisread = node.kind == Kind.VARIABLE && LibClang.intOf(IS_INVALID, cursor) != 0;
    node.mark(Trait.DEFINITION, !isMisread && LibClang.intOf(IS_DEFINITION, cursor) != 0);
    node.mark(Trait.TEMPLATE, CursorKinds.isTemplate(LibClang.kind(cursor)));
    isInTemplate |= node.is(Trait.TEMPLATE);
    if (node.kind == Kind.VARIABLE) {
      storage(cursor, node);
      node.mark(Trait.THREAD_LOCAL, LibClang.intOf(THREAD_STORAGE, cursor) != 0);
      int value = LibClang.kind(LibClang.cursorOf(INITIALIZER, TARGET, cursor));
      node.mark(Trait.INITIALIZED, value >= CursorKinds.UNEXPOSED_EXPRESSION);
      node.mark(Trait.DEFINITION, !isMisread && !isCpp && !node.is(Trait.EXTERN));
    } else if (node.kind == Kind.FIELD) {
      node.mark(Trait.INITIALIZED, isCpp && LibClang.intOf(IS_BIT_FIELD, cursor) == 0);
    } else if (node.kind.isFunction()) {
      function(cursor, node);
    }
  }

  private void function(MemorySegment cursor, Draft node) {
    storage(cursor, node);
    node.mark(Trait.INLINE, LibClang.intOf(IS_INLINE, cursor) != 0);
    if (isCpp && LibClang.intOf(Symbols.IS_VIRTUAL, cursor) != 0) {
      node.mark(Trait.VIRTUAL, true);
      node.mark(Trait.PURE, LibClang.intOf(IS_PURE, cursor) != 0);
    }
    if (!isInProject || !node.is(Trait.DEFINITION) || node.symbol == NONE) {
      return;
    }
    if (symbols.hasTemplate(node.symbol)) {
      instances.have(cursor);
    }
    // Clang may crash when it is asked to mangle what has no symbol.
    if (!isInTemplate
        && !symbols.isDependent(node.symbol)
        && LibClang.intOf(IS_INVALID, cursor) == 0) {
      node.text = forest.strings().intern(LibClang.stringOf(MANGLING, cursor));
    }
  }

  /** Whether an instance is the body of a lambda, which is in the tree already. */
  boolean isPlainLambda(MemorySegment function) {
    int symbol = symbols.of(function);
    return symbol != NONE
        && symbols.isInUnnamedClass(symbol)
        && !CursorKinds.isTemplate(
            LibClang.kind(LibClang.cursorOf(Symbols.TEMPLATE, TARGET, function)));
  }

  private static void storage(MemorySegment cursor, Draft node) {
    int storage = LibClang.intOf(STORAGE, cursor);
    node.mark(Trait.EXTERN, storage == EXTERN);
    node.mark(Trait.STATIC, storage == STATIC);
  }

  private static void access(MemorySegment cursor, Draft node) {
    int access = LibClang.intOf(ACCESS, cursor);
    node.mark(Trait.PUBLIC, access == PUBLIC);
    node.mark(Trait.PROTECTED, access == PROTECTED);
    node.mark(Trait.PRIVATE, access == PRIVATE);
  }

  private void reference(MemorySegment cursor, Draft node) {
    if (node.kind == Kind.BASE) {
      access(cursor, node);
      node.mark(Trait.VIRTUAL, LibClang.intOf(IS_VIRTUAL_BASE, cursor) != 0);
    }
    if (node.kind == Kind.BASE || node.kind == Kind.TYPE_REFERENCE) {
      node.type = types.of(cursor);
    }
    refer(cursor, node);
  }

  private void preprocessor(MemorySegment cursor, Draft node) {
    if (node.kind == Kind.INCLUDE) {
      node.symbol = symbols.ofFile(places.fileOf(LibClang.longOf(INCLUDED_FILE, cursor, 0, 0)));
      node.text = spelling(cursor);
    } else {
      node.mark(Trait.DEFINITION, node.kind == Kind.MACRO_DEFINITION);
      refer(cursor, node);
    }
  }

  private void refer(MemorySegment cursor, Draft node) {
    node.symbol = symbols.of(LibClang.cursorOf(REFERENCED, TARGET, cursor));
    node.text = node.symbol == NONE ? spelling(cursor) : 0;
  }

  private int spelling(MemorySegment cursor) {
    return forest.strings().intern(LibClang.stringOf(Symbols.SPELLING, cursor));
  }
}
