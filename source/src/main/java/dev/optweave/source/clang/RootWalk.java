package dev.optweave.source.clang;

import dev.optweave.source.tree.Forest;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Turns a cursor and all below it into one root of a unit's forest. */
final class RootWalk {
  /** A node whose children are being visited. */
  private static final class Open {
    final Draft node = new Draft();
    final Draft first = new Draft();
    final Draft last = new Draft();

    /**
     * A copy of a cursor that may turn out to be a mere wrapper, and is not described till then.
     */
    final MemorySegment wrapper = Arena.ofAuto().allocate(LibClang.CURSOR);

    boolean mayWrap;

    /** Whether it takes its parent's place, and whether its children take its own. */
    boolean inheritsPlace;

    boolean sharesPlace;

    long identity;
    int row;
    int keptBefore;
    int children;
  }

  // A row of the pending nodes is a shape, a start, a length and a size; 0 for a wrapper.
  private static final int WIDTH = 4;

  private final long visitor = LibClang.pointerTo((LibClang.CursorVisitor) this::visit);
  private final int[] shape = new int[Forest.Shape.WIDTH];
  private Open[] stack = new Open[0];
  private int depth;
  private int[] rows = new int[1024];
  private int rowCount;
  private int kept;

  @SuppressWarnings("NullAway.Init") // Each unit sets it first.
  private Describer describer;

  void startUnit(Describer ofUnit) {
    describer = ofUnit;
  }

  /**
   * Adds the root to the forest.
   *
   * @param file where it lies, with the offset
   * @return whether it ends in the file that it starts in
   */
  boolean walk(MemorySegment cursor, int file, int offset, boolean isInstance) {
    describer.startRoot(file);
    Open root = push(CursorKinds.of(cursor), CursorKinds.identity(cursor), file, offset);
    root.node.mark(Trait.INSTANCE, isInstance);
    describer.describe(cursor, root.node, false);
    if (root.node.kind.group() == Kind.Group.DECLARATION && root.node.kind != Kind.NAMESPACE) {
      LibClang.visitChildren(cursor, visitor);
    }
    finish();
    return root.node.file == file && root.node.end > offset;
  }

  /** Adds a root for a range that the preprocessor skipped. */
  void skipped(MemorySegment range, int file, int offset) {
    describer.place(range, push(Kind.SKIPPED, 0, file, offset).node);
    finish();
  }

  private void finish() {
    while (depth > 0) {
      pop();
    }
    for (int at = 0; at < rowCount * WIDTH; at += WIDTH) {
      if (rows[at + 3] > 0) {
        describer.forest.nodes().add(rows[at], rows[at + 1], rows[at + 2], rows[at + 3]);
      }
    }
    rowCount = 0;
    kept = 0;
  }

  private int visit(MemorySegment cursor, MemorySegment parent, long unused) {
    popTo(CursorKinds.identity(parent));
    Open above = stack[depth - 1];
    long identity = CursorKinds.identity(cursor);
    int number = LibClang.kind(cursor);
    // libclang shows a constant expression as its operand, and then that operand again.
    if (identity == above.identity && number >= CursorKinds.UNEXPOSED_EXPRESSION) {
      return LibClang.RECURSE;
    }
    Open open = push(CursorKinds.of(cursor), identity, above.node.file, above.node.start);
    Draft node = open.node;
    if (above.children == 0 && !above.sharesPlace && above.node.is(Trait.FROM_MACRO)) {
      above.sharesPlace = isOneExpansion(above.node);
    }
    open.inheritsPlace = above.sharesPlace;
    open.sharesPlace = above.sharesPlace;
    node.end = above.node.end;
    if (number == CursorKinds.UNEXPOSED_EXPRESSION
        || number == CursorKinds.PARENTHESES
        || number == CursorKinds.UNEXPOSED_STATEMENT) {
      open.mayWrap = true;
      MemorySegment.copy(cursor, 0, open.wrapper, 0, LibClang.CURSOR.byteSize());
      return LibClang.RECURSE;
    }
    // In "struct s {...} x;" the struct has been visited already, as the sibling of x.
    if ((node.kind.isRecord() || node.kind == Kind.ENUM) && isDeclarator(above.node.kind)) {
      node.kind = Kind.TYPE_REFERENCE;
    }
    describer.describe(cursor, node, open.inheritsPlace);
    return node.kind == Kind.TYPE_REFERENCE || node.kind == Kind.ATTRIBUTE
        ? LibClang.CONTINUE
        : LibClang.RECURSE;
  }

  /**
   * Finding places in nested macros costs more than parsing them. It is needless below the use of a
   * macro without arguments, and of little use in a table, which may have millions of such nodes.
   */
  private boolean isOneExpansion(Draft node) {
    if (!node.kind.isExpression() || node.kind == Kind.LAMBDA) {
      return false;
    }
    Places.File file = describer.places.files().get(node.file);
    int name = file.wordEnd(node.start);
    int arguments = file.argumentsEnd(name, node.end);
    boolean isInTable =
        stack[0].node.kind == Kind.VARIABLE && stack[0].node.type.typeClass() == TypeClass.ARRAY;
    return name > node.start && arguments >= node.end && (arguments == name || isInTable);
  }

  private static boolean isDeclarator(Kind kind) {
    return kind == Kind.TYPEDEF || kind == Kind.VARIABLE || kind == Kind.FIELD || kind.isFunction();
  }

  private void popTo(long parent) {
    int level = depth;
    while (level > 0 && stack[level - 1].identity != parent) {
      level--;
    }
    while (level > 0 && depth > level) {
      pop();
    }
  }

  private Open push(Kind kind, long identity, int file, int start) {
    if (depth == stack.length) {
      stack = Arrays.copyOf(stack, depth * 2 + 16);
      Arrays.setAll(stack, i -> i < depth ? stack[i] : new Open());
    }
    if ((rowCount + 1) * WIDTH > rows.length) {
      rows = Arrays.copyOf(rows, rows.length * 2);
    }
    Open open = stack[depth++];
    open.node.reset(kind);
    open.node.file = file;
    open.node.start = start;
    open.mayWrap = false;
    open.sharesPlace = false;
    open.identity = identity;
    open.row = rowCount++;
    open.keptBefore = kept;
    open.children = 0;
    return open;
  }

  /** Before C++17, a copy that is elided shows as a call of nothing. */
  private static boolean isWrapper(Open open) {
    Draft node = open.node;
    return open.mayWrap
        ? open.first.kind.group() == node.kind.group()
        : node.kind == Kind.CALL
            && node.symbol == Forest.NONE
            && node.type.typeClass() == TypeClass.RECORD
            && open.first.type.typeClass() == TypeClass.RECORD;
  }

  private void pop() {
    Open open = stack[--depth];
    Draft node = open.node;
    int at = open.row * WIDTH;
    if (open.children == 1 && isWrapper(open)) {
      rows[at + 3] = 0;
      node = open.first;
    } else {
      if (open.mayWrap) {
        describer.describe(open.wrapper, node, open.inheritsPlace);
      }
      if (open.children > 0) {
        describer.complete(node, open.first, open.children == 1 ? open.first : open.last);
      } else if (node.kind == Kind.FIELD) {
        node.traits &= ~Trait.INITIALIZED.bit();
      }
      rows[at] = node.shape(describer.forest, shape);
      rows[at + 1] = node.start;
      rows[at + 2] = node.end - node.start;
      rows[at + 3] = ++kept - open.keptBefore;
    }
    if (depth > 0) {
      Open above = stack[depth - 1];
      (above.children++ == 0 ? above.first : above.last).copy(node);
    }
  }
}
