package dev.optweave.binary.dwarf;

/** The columns of a line table. */
final class LineRows {
  static final int STATEMENT = 1;
  static final int ENDS_SEQUENCE = 2;
  static final int FLAG_BITS = 2;

  final long[] addresses;
  final int[] filesAndFlags;
  final int[] lines;
  final char[] columns;
  final int[] discriminators;

  LineRows(int capacity) {
    addresses = new long[capacity];
    filesAndFlags = new int[capacity];
    lines = new int[capacity];
    columns = new char[capacity];
    discriminators = new int[capacity];
  }

  int capacity() {
    return addresses.length;
  }

  void copy(int from, LineRows target, int to, int count) {
    System.arraycopy(addresses, from, target.addresses, to, count);
    System.arraycopy(filesAndFlags, from, target.filesAndFlags, to, count);
    System.arraycopy(lines, from, target.lines, to, count);
    System.arraycopy(columns, from, target.columns, to, count);
    System.arraycopy(discriminators, from, target.discriminators, to, count);
  }
}
