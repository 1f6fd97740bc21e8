package dev.optweave.query.tables;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lane;
import dev.optweave.query.words.Address;
import dev.optweave.query.words.Place;
import dev.optweave.tables.Columns;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import org.jspecify.annotations.Nullable;

/** The groups of columns that several tables have. */
final class Shared {
  static final String MODULE = "The executable, library or archive member";
  static final String FUNCTION_ID = "The function that holds the code";
  static final String FILE = "The source file, as the compiler recorded its path";

  /** A function of a module. */
  record Host(Numbered module, Function function) {
    CodeModule code() {
      return module.code;
    }

    String name() {
      return code().names().of(function);
    }

    At at(Position position) {
      return new At(code(), position);
    }
  }

  record At(CodeModule code, Position position) {}

  static final Columns<Host> HOST =
      new Columns<Host>()
          .text("module", MODULE, it -> it.code().id())
          .bigint("function_id", FUNCTION_ID, it -> it.module.functionId(it.function));

  static final Columns<Address> ADDRESS =
      new Columns<Address>()
          .unsigned("address", "Its link-time address", Shared::number)
          .text("section", "In an object file, what the address counts from", Address::section);

  static final Columns<Lane> LANE =
      new Columns<Lane>()
          .text("lane", "The thread, as `--lanes` takes it", Lane::key)
          .integer("rank", "Its MPI rank", it -> natural(it.rank()));

  private Shared() {}

  static Columns<At> place(String line) {
    return new Columns<At>()
        .text("file", FILE, it -> Place.fileOf(it.code, it.position))
        .integer("line", line, it -> Place.lineOf(it.position));
  }

  static long number(Address address) {
    return Long.parseUnsignedLong(address.text().substring("0x".length()), 16);
  }

  /** Null for the 0 or less that stands for none. */
  static @Nullable Integer positive(int number) {
    return number > 0 ? number : null;
  }

  /** Null for the -1 that stands for none. */
  static @Nullable Integer natural(int number) {
    return number >= 0 ? number : null;
  }

  static @Nullable String known(String text) {
    return text.isEmpty() ? null : text;
  }
}
