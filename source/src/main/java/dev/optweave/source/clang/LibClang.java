package dev.optweave.source.clang;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;

/**
 * Calls into the libclang that a system property names; see clang-c/Index.h. Linking a signature
 * takes milliseconds, so functions share a few: a pointer is a long, a struct is a row of longs,
 * and spare arguments and results are ignored. For one thread of a child process.
 */
final class LibClang {
  static final String PROPERTY = "optweave.libclang";

  /** Room for a struct that a function returns. Each call overwrites the last. */
  static final class Slot implements SegmentAllocator {
    final MemorySegment bytes;

    Slot(MemoryLayout layout) {
      bytes = Arena.global().allocate(layout);
    }

    @Override
    public MemorySegment allocate(long size, long alignment) {
      return bytes;
    }
  }

  /** Takes a CXCursor and its parent, and gives a CXChildVisitResult. */
  interface CursorVisitor {
    int visit(MemorySegment cursor, MemorySegment parent, long unused);
  }

  /** Takes a CXFile and the CXSourceLocations of the includes that led to it. */
  interface InclusionVisitor {
    void visit(long file, long stack, int depth, long unused);
  }

  static final int CONTINUE = 1;
  static final int RECURSE = 2;

  static final MemoryLayout CURSOR = longs(4);

  /** A CXType, a CXSourceLocation or a CXSourceRange. */
  static final MemoryLayout TRIPLE = longs(3);

  /** All of the process's memory, for the pointers that libclang returns. */
  static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private static final MemoryLayout STRING = longs(2);
  private static final Linker LINKER = Linker.nativeLinker();
  private static final SymbolLookup LIBRARY =
      SymbolLookup.libraryLookup(Path.of(System.getProperty(PROPERTY, "")), Arena.global());

  private static final MemoryLayout L = JAVA_LONG;
  private static final MethodHandle PLAIN =
      LINKER.downcallHandle(FunctionDescriptor.of(L, L, L, L, L, L, L, L, L));
  private static final MethodHandle VISIT =
      LINKER.downcallHandle(FunctionDescriptor.of(JAVA_INT, CURSOR, L, L));
  private static final MethodHandle OF_CURSOR = leaf(L, CURSOR, L, L);
  private static final MethodHandle CURSOR_OF_CURSOR = leaf(CURSOR, CURSOR, L);
  private static final MethodHandle TRIPLE_OF_CURSOR = leaf(TRIPLE, CURSOR);
  private static final MethodHandle STRING_OF_CURSOR = leaf(STRING, CURSOR);
  private static final MethodHandle OF_TRIPLE = leaf(L, TRIPLE, L, L, L, L);
  private static final MethodHandle TRIPLE_OF_TRIPLE = leaf(TRIPLE, TRIPLE);
  private static final MethodHandle CURSOR_OF_TRIPLE = leaf(CURSOR, TRIPLE);
  private static final MethodHandle STRING_OF_TRIPLE = leaf(STRING, TRIPLE);
  private static final MethodHandle CURSOR_OF_POINTER = leaf(CURSOR, L);
  private static final MethodHandle TRIPLE_OF_POINTER = leaf(TRIPLE, L, L, L);
  private static final MethodHandle STRING_OF_POINTER = leaf(STRING, L);
  private static final MethodHandle OF_POINTER = leaf(L, L);
  private static final MethodHandle OF_STRING = leaf(L, STRING);
  private static final MethodHandle DOUBLE_OF_POINTER = leaf(JAVA_DOUBLE, L);

  private static final MemorySegment GET_C_STRING = function("getCString");
  private static final MemorySegment DISPOSE_STRING = function("disposeString");
  private static final MemorySegment VISIT_CHILDREN = function("visitChildren");
  private static final Slot TEXT = new Slot(STRING);

  private LibClang() {}

  static MemorySegment function(String name) {
    return LIBRARY.findOrThrow("clang_" + name);
  }

  /** NULL if this version lacks it. */
  static MemorySegment newerFunction(String name) {
    return LIBRARY.find("clang_" + name).orElse(MemorySegment.NULL);
  }

  static long pointerTo(CursorVisitor visitor) {
    return stub(CursorVisitor.class, visitor, FunctionDescriptor.of(JAVA_INT, CURSOR, CURSOR, L));
  }

  static long pointerTo(InclusionVisitor visitor) {
    return stub(InclusionVisitor.class, visitor, FunctionDescriptor.ofVoid(L, L, JAVA_INT, L));
  }

  /** Calls a function of up to eight pointers and numbers, which may take long or call back. */
  static long call(MemorySegment function, long... arguments) {
    long[] a = Arrays.copyOf(arguments, 8);
    try {
      return (long) PLAIN.invokeExact(function, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static void visitChildren(MemorySegment cursor, long visitor) {
    try {
      int _ = (int) VISIT.invokeExact(VISIT_CHILDREN, cursor, visitor, 0L);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static int intOf(MemorySegment function, MemorySegment cursor) {
    return (int) longOf(function, cursor, 0, 0);
  }

  static long longOf(MemorySegment function, MemorySegment cursor, long first, long second) {
    try {
      return (long) OF_CURSOR.invokeExact(function, cursor, first, second);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static MemorySegment cursorOf(MemorySegment function, SegmentAllocator to, MemorySegment cursor) {
    try {
      return (MemorySegment) CURSOR_OF_CURSOR.invokeExact(function, to, cursor, 0L);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static MemorySegment tripleOf(MemorySegment function, SegmentAllocator to, MemorySegment cursor) {
    try {
      return (MemorySegment) TRIPLE_OF_CURSOR.invokeExact(function, to, cursor);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static String stringOf(MemorySegment function, MemorySegment cursor) {
    try {
      return take(
          (MemorySegment) STRING_OF_CURSOR.invokeExact(function, (SegmentAllocator) TEXT, cursor));
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  /** The two pointers are the first and the last of four, as the functions on locations want. */
  static int intOfTriple(MemorySegment function, MemorySegment triple, long first, long last) {
    try {
      return (int) (long) OF_TRIPLE.invokeExact(function, triple, first, 0L, 0L, last);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static MemorySegment typeOfType(MemorySegment function, SegmentAllocator to, MemorySegment type) {
    try {
      return (MemorySegment) TRIPLE_OF_TRIPLE.invokeExact(function, to, type);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static MemorySegment cursorOfType(
      MemorySegment function, SegmentAllocator to, MemorySegment type) {
    try {
      return (MemorySegment) CURSOR_OF_TRIPLE.invokeExact(function, to, type);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static String stringOfType(MemorySegment function, MemorySegment type) {
    try {
      return take(
          (MemorySegment) STRING_OF_TRIPLE.invokeExact(function, (SegmentAllocator) TEXT, type));
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static MemorySegment cursorAt(MemorySegment function, SegmentAllocator to, long pointer) {
    try {
      return (MemorySegment) CURSOR_OF_POINTER.invokeExact(function, to, pointer);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static MemorySegment locationAt(
      MemorySegment function, SegmentAllocator to, long first, long second) {
    try {
      return (MemorySegment) TRIPLE_OF_POINTER.invokeExact(function, to, first, second, 0L);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static String stringAt(MemorySegment function, long pointer) {
    try {
      return take(
          (MemorySegment)
              STRING_OF_POINTER.invokeExact(function, (SegmentAllocator) TEXT, pointer));
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static long longAt(MemorySegment function, long pointer) {
    try {
      return (long) OF_POINTER.invokeExact(function, pointer);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  static double doubleAt(MemorySegment function, long pointer) {
    try {
      return (double) DOUBLE_OF_POINTER.invokeExact(function, pointer);
    } catch (Throwable e) {
      throw failure(e);
    }
  }

  /** The CXCursorKind or CXTypeKind that such a struct starts with. */
  static int kind(MemorySegment struct) {
    return struct.get(JAVA_INT, 0);
  }

  /** One of the eight-byte words of a struct. */
  static long word(MemorySegment struct, int index) {
    return struct.getAtIndex(JAVA_LONG, index);
  }

  private static String take(MemorySegment string) throws Throwable {
    long text = (long) OF_STRING.invokeExact(GET_C_STRING, string);
    String copy = text == 0 ? "" : MEMORY.getString(text);
    long _ = (long) OF_STRING.invokeExact(DISPOSE_STRING, string);
    return copy;
  }

  private static MemoryLayout longs(int count) {
    return MemoryLayout.structLayout(
        Collections.nCopies(count, JAVA_LONG).toArray(MemoryLayout[]::new));
  }

  /** A call that is short and doesn't call back needs no change of the thread's state. */
  private static MethodHandle leaf(MemoryLayout result, MemoryLayout... arguments) {
    return LINKER.downcallHandle(
        FunctionDescriptor.of(result, arguments), Linker.Option.critical(false));
  }

  private static long stub(Class<?> type, Object visitor, FunctionDescriptor descriptor) {
    try {
      MethodHandle visit =
          MethodHandles.lookup().findVirtual(type, "visit", descriptor.toMethodType());
      return LINKER.upcallStub(visit.bindTo(visitor), descriptor, Arena.global()).address();
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  private static IllegalStateException failure(Throwable cause) {
    return new IllegalStateException("a call into libclang failed", cause);
  }
}
