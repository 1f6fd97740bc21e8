package dev.optweave.query.asm;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Cursor;
import dev.optweave.core.names.Demangler;
import dev.optweave.core.names.Names;
import dev.optweave.weave.code.CodeModule;
import org.jspecify.annotations.Nullable;

/** Names what an instruction jumps to or refers to. */
record AddressNames(CodeModule code) {
  private static final int NAME_LENGTH = 96;
  private static final int STRING_LENGTH = 48;

  /** A block of the same function, another function, or an imported symbol. */
  String target(Function from, int row, long address) {
    int target = code.instructions().targetRow(row);
    if (target < 0) {
      String imported = code.instructions().targetImport(row);
      return imported == null ? code.binary().elf().format(address) : symbol(imported);
    }
    int block = code.instructions().isCall(row) ? -1 : from.blocks().blockOf(target);
    return block < 0 ? codeName(target) : Blocks.label(block);
  }

  /** What lies at an address of data: a symbol, an import's slot, a text, or just a section. */
  @Nullable String data(long address) {
    ElfFile elf = code.binary().elf();
    int row = code.instructions().rowAt(address);
    if (row >= 0) {
      return codeName(row);
    } else if (elf.importAt(address) instanceof String imported) {
      return symbol(imported) + "@got";
    } else if (elf.externalAt(address) instanceof String external) {
      return symbol(external);
    } else if (code.binary().symbols().at(address) instanceof Symbol found) {
      return symbol(found.name()) + offset(address - found.address());
    }
    Section section = elf.sectionAt(address);
    if (section == null) {
      return null;
    }
    String text = section.name().startsWith(".rodata") ? string(elf.cursorAt(address)) : null;
    return text != null ? text : section.name() + offset(address - section.address());
  }

  private String codeName(int row) {
    Function function = code.code().functionOf(row);
    int part = function.body().partOf(row);
    long start = code.instructions().address(function.body().firstRow(part));
    return brief(code.names().of(function))
        + (part > 0 ? ".cold" : "")
        + offset(code.instructions().address(row) - start);
  }

  /** Printable ASCII up to a zero byte. A few such bytes also occur in numbers. */
  private static @Nullable String string(@Nullable Cursor cursor) {
    StringBuilder text = new StringBuilder();
    while (cursor != null && !cursor.atEnd() && text.length() < STRING_LENGTH) {
      int next = cursor.u8();
      if (next == 0) {
        return text.length() < 4 ? null : "\"" + text + "\"";
      } else if (next == '\n' || next == '\t') {
        text.append(next == '\n' ? "\\n" : "\\t");
      } else if (next < ' ' || next > '~') {
        return null;
      } else {
        text.append((char) next);
      }
    }
    return text.length() < STRING_LENGTH ? null : "\"" + text + "…";
  }

  private static String symbol(String symbol) {
    return brief(Demangler.demangle(symbol));
  }

  private static String brief(String name) {
    return Names.elide(Names.brief(name), NAME_LENGTH);
  }

  private static String offset(long offset) {
    return offset == 0 ? "" : "+0x" + Long.toHexString(offset);
  }
}
