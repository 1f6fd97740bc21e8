package dev.optweave.binary.unwind;

import dev.optweave.core.Cursor;

/** A CIE: what the frame descriptions of many functions share (DWARF 5, 6.4.1). */
record CommonEntry(
    long codeAlignment,
    long dataAlignment,
    int returnRegister,
    boolean augmented,
    boolean signalFrame,
    int addressEncoding,
    int tableEncoding,
    Cursor instructions) {
  /** Reads from just after the entry's id. */
  static CommonEntry read(Cursor in) {
    int version = in.u8();
    if (version != 1 && version != 3 && version != 4) {
      throw in.error("unknown CIE version " + version);
    }
    String augmentation = in.string();
    in.skip(version == 4 ? 2 : 0); // The sizes of an address and of a segment selector.
    long codeAlignment = in.uleb();
    long dataAlignment = in.sleb();
    int returnRegister = version == 1 ? in.u8() : (int) in.uleb();
    int addressEncoding = Pointers.ABSOLUTE;
    int tableEncoding = Pointers.OMITTED;
    boolean augmented = augmentation.startsWith("z");
    Cursor data = in.split(augmented ? in.uleb() : 0);
    for (int i = augmented ? 1 : 0; i < augmentation.length(); i++) {
      switch (augmentation.charAt(i)) {
        case 'R' -> addressEncoding = data.u8();
        case 'L' -> tableEncoding = data.u8();
        case 'P' -> Pointers.number(data, data.u8());
        case 'S', 'B', 'G' -> {} // Signal frames, AArch64's B key and tagged stacks have no data.
        default -> throw in.error("unknown CIE augmentation");
      }
    }
    return new CommonEntry(
        codeAlignment,
        dataAlignment,
        returnRegister,
        augmented,
        augmentation.contains("S"),
        addressEncoding,
        tableEncoding,
        in);
  }
}
