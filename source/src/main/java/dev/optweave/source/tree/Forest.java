package dev.optweave.source.tree;

import java.util.List;

/**
 * The tables behind syntax trees, be they of one unit or of a whole program. All of a node but its
 * place is a <i>shape</i>, which nodes share. A shape may name a <i>symbol</i>: what a unit knows
 * of an entity. Files are numbers into a list that is kept beside it.
 */
public record Forest(Strings strings, Rows symbols, Rows shapes, Nodes nodes) {
  public static final int NONE = -1;

  /** The columns of a shape. */
  public static final class Shape {
    /** See {@link #head}. */
    public static final int HEAD = 0;

    public static final int TRAITS = 1;
    public static final int FILE = 2;
    public static final int TYPE = 3;
    public static final int SYMBOL = 4;

    /** A linkage name, a literal's value, or the name of a node that has no symbol. */
    public static final int TEXT = 5;

    public static final int WIDTH = 6;

    private Shape() {}

    public static int head(Kind kind, Operator operator, TypeClass type) {
      return kind.ordinal() | (operator.ordinal() << 8) | (type.ordinal() << 16);
    }
  }

  /** The columns of a symbol. Those that hold symbols hold earlier ones. */
  public static final class Symbol {
    /** See {@link #head}. */
    public static final int HEAD = 0;

    public static final int NAME = 1;

    /** Clang's unified symbol resolution; empty for what is known by its place. */
    public static final int USR = 2;

    /** Where it is first declared, unless it has external linkage. */
    public static final int FILE = 3;

    /** For what is known by its place; else 0. */
    public static final int OFFSET = 4;

    public static final int SCOPE = 5;
    public static final int TEMPLATE = 6;

    /** A list, made of symbols whose SCOPE is an element and whose OVERRIDES is the rest. */
    public static final int OVERRIDES = 7;

    public static final int WIDTH = 8;

    private Symbol() {}

    /** The twin tells apart the locals of one name that one use of a macro declares. */
    public static int head(Kind kind, Linkage linkage, boolean isVirtual, int twin) {
      return kind.ordinal() | (linkage.ordinal() << 8) | (isVirtual ? 1 << 10 : 0) | (twin << 11);
    }
  }

  static final List<Kind> KINDS = List.of(Kind.values());
  static final List<Operator> OPERATORS = List.of(Operator.values());
  static final List<TypeClass> TYPE_CLASSES = List.of(TypeClass.values());
  static final List<Linkage> LINKAGES = List.of(Linkage.values());

  public Forest() {
    this(
        new Strings(),
        new Rows(Symbol.WIDTH, new int[0]),
        new Rows(Shape.WIDTH, new int[0]),
        new Nodes());
  }

  public void write(Encoder out) {
    strings.write(out);
    symbols.write(out);
    shapes.write(out);
    nodes.write(out);
  }

  /** Checks every number in it, so that no use of it can go out of range or round in a circle. */
  public static Forest read(Decoder in, List<SourceFile> files) {
    Strings strings = Strings.read(in);
    Rows symbols = new Rows(Symbol.WIDTH, in.ints());
    for (int row = 0; row < symbols.size(); row++) {
      int head = symbols.get(row, Symbol.HEAD);
      in.require(
          (head & 0xff) < KINDS.size()
              && ((head >> 8) & 3) < LINKAGES.size()
              && isIn(symbols.get(row, Symbol.NAME), 0, strings.size())
              && isIn(symbols.get(row, Symbol.USR), 0, strings.size())
              && isIn(symbols.get(row, Symbol.FILE), NONE, files.size())
              && isIn(symbols.get(row, Symbol.SCOPE), NONE, row)
              && isIn(symbols.get(row, Symbol.TEMPLATE), NONE, row)
              && isIn(symbols.get(row, Symbol.OVERRIDES), NONE, row),
          "a symbol out of range");
    }
    Rows shapes = new Rows(Shape.WIDTH, in.ints());
    int[] limits = new int[shapes.size()];
    for (int row = 0; row < shapes.size(); row++) {
      int head = shapes.get(row, Shape.HEAD);
      in.require(
          (head & 0xff) < KINDS.size()
              && ((head >> 8) & 0xff) < OPERATORS.size()
              && head >>> 16 < TYPE_CLASSES.size()
              && isIn(shapes.get(row, Shape.FILE), 0, files.size())
              && isIn(shapes.get(row, Shape.TYPE), 0, strings.size())
              && isIn(shapes.get(row, Shape.SYMBOL), NONE, symbols.size())
              && isIn(shapes.get(row, Shape.TEXT), 0, strings.size()),
          "a kind of node out of range");
      limits[row] = files.get(shapes.get(row, Shape.FILE)).size();
    }
    return new Forest(strings, symbols, shapes, Nodes.read(in, limits));
  }

  private static boolean isIn(int value, int first, int end) {
    return value >= first && value < end;
  }
}
