package dev.optweave.core.names;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** libstdc++'s {@code __cxa_demangle}. The library is loaded with this class, on first use. */
final class CxaDemangle {
  private record Library(MethodHandle demangle, MethodHandle free) {}

  /** The library refuses longer names; its older versions overflow the stack on them. */
  private static final int MAX_LENGTH = 1024;

  private static final @Nullable Library LIBRARY = load();

  private CxaDemangle() {}

  /** Null if the name is refused or the library is absent. */
  static @Nullable String demangle(String mangled) {
    if (LIBRARY == null || mangled.length() > MAX_LENGTH || mangled.indexOf(0) >= 0) {
      return null;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment none = MemorySegment.NULL;
      MemorySegment name =
          (MemorySegment)
              LIBRARY.demangle.invokeExact(arena.allocateFrom(mangled), none, none, none);
      if (name.address() == 0) {
        return null;
      }
      try {
        return name.reinterpret(Long.MAX_VALUE).getString(0);
      } finally {
        LIBRARY.free.invokeExact(name);
      }
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("__cxa_demangle failed", e);
    }
  }

  private static @Nullable Library load() {
    try {
      Linker linker = Linker.nativeLinker();
      SymbolLookup library = SymbolLookup.libraryLookup("libstdc++.so.6", Arena.global());
      return new Library(
          linker.downcallHandle(
              library.findOrThrow("__cxa_demangle"),
              FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS)),
          // Only a search of the whole process finds the free() of a preloaded allocator.
          linker.downcallHandle(processSymbol(linker, "free"), FunctionDescriptor.ofVoid(ADDRESS)));
    } catch (IllegalArgumentException
        | IllegalCallerException
        | NoSuchElementException
        | UnsupportedOperationException _) {
      return null;
    }
  }

  private static MemorySegment processSymbol(Linker linker, String name) {
    // Two spare arguments give it the shape of __cxa_demangle, whose call stub is then shared.
    MethodHandle dlsym =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("dlsym"),
            FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment none = MemorySegment.NULL;
      return (MemorySegment) dlsym.invokeExact(none, arena.allocateFrom(name), none, none);
    } catch (Throwable e) {
      throw new IllegalStateException("dlsym failed", e);
    }
  }
}
