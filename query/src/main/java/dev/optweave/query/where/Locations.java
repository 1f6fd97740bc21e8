package dev.optweave.query.where;

import dev.optweave.binary.dwarf.Location;
import dev.optweave.binary.unwind.FrameBase;
import dev.optweave.weave.code.CodeModule;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts the location of a variable into words. */
public final class Locations {
  private Locations() {}

  static @Nullable String register(CodeModule code, Location location) {
    return location instanceof Location.Register(int number)
        ? code.binary().isa().registerName(number)
        : null;
  }

  /** Such as "rbx", "[rsp+0x18]" or "constant 4". The address decides where the frame is. */
  public static String describe(CodeModule code, @Nullable Location location, long address) {
    return switch (location) {
      case null -> "optimized out";
      case Location.Register(int number) -> code.binary().isa().registerName(number);
      case Location.Memory(int base, long offset) ->
          memory(code.binary().isa().registerName(base), offset);
      case Location.Frame(long offset) ->
          code.binary().frames().frameBaseAt(address) instanceof FrameBase frame
              ? memory(code.binary().isa().registerName(frame.register()), frame.offset() + offset)
              : memory("frame", offset);
      case Location.Static(long at) -> "[" + code.binary().elf().format(at) + "]";
      case Location.Constant(String text) -> "constant " + text;
      case Location.Computed() -> "computed";
      case Location.Pieces(var pieces) ->
          pieces.stream()
              .map(piece -> describe(code, piece.location(), address))
              .collect(Collectors.joining(", ", "{", "}"));
    };
  }

  private static String memory(String base, long offset) {
    String distance = (offset < 0 ? "-0x" : "+0x") + Long.toHexString(Math.abs(offset));
    return "[" + base + (offset == 0 ? "" : distance) + "]";
  }
}
