package dev.optweave.binary.isa.aarch64;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.optweave.core.Llvm;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The disassembler in the system's libLLVM, through llvm-c/Disassembler.h. */
final class LlvmLibrary implements Disassembler {
  private static final long PRINT_HEXADECIMAL = 2;
  private static final long TEXT_BYTES = 256;

  private final MethodHandle instruction;

  /** Lives as long as the process, as the library does. Only one thread at a time may use it. */
  private final MemorySegment context;

  private LlvmLibrary(MethodHandle instruction, MemorySegment context) {
    this.instruction = instruction;
    this.context = context;
  }

  static Optional<Disassembler> find() {
    return new Llvm(System.getenv())
        .libraries("libLLVM").stream().map(LlvmLibrary::load).flatMap(Optional::stream).findFirst();
  }

  /** Empty if the library doesn't load, as under a low ulimit -v, or was built without AArch64. */
  static Optional<Disassembler> load(Path file) {
    try (Arena arena = Arena.ofConfined()) {
      SymbolLookup library = SymbolLookup.libraryLookup(file, Arena.global());
      for (String part : List.of("TargetInfo", "TargetMC", "Disassembler")) {
        function(library, "LLVMInitializeAArch64" + part, FunctionDescriptor.ofVoid())
            .invokeExact();
      }
      // LLVM complains on stderr of a feature that it doesn't know. LLVMGetVersion came with 16.
      String features = library.find("LLVMGetVersion").isPresent() ? "+all" : LLVM_FEATURES;
      MethodHandle create =
          function(
              library,
              "LLVMCreateDisasmCPUFeatures",
              FunctionDescriptor.of(
                  ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, JAVA_INT, ADDRESS, ADDRESS));
      MemorySegment none = MemorySegment.NULL;
      MemorySegment context =
          (MemorySegment)
              create.invokeExact(
                  arena.allocateFrom("aarch64-linux-gnu"),
                  arena.allocateFrom("generic"),
                  arena.allocateFrom(features),
                  none,
                  0,
                  none,
                  none);
      if (context.address() == 0) {
        return Optional.empty();
      }
      function(library, "LLVMSetDisasmOptions", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG))
          .invoke(context, PRINT_HEXADECIMAL);
      FunctionDescriptor instruction =
          FunctionDescriptor.of(
              JAVA_LONG, ADDRESS, ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS, JAVA_LONG);
      return Optional.of(
          new LlvmLibrary(function(library, "LLVMDisasmInstruction", instruction), context));
    } catch (Throwable unusable) {
      return Optional.empty();
    }
  }

  private static MethodHandle function(SymbolLookup library, String name, FunctionDescriptor type) {
    return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), type);
  }

  @Override
  public synchronized Map<Integer, String> disassemble(int[] words) {
    Map<Integer, String> texts = new HashMap<>();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = arena.allocate(JAVA_INT);
      MemorySegment text = arena.allocate(TEXT_BYTES);
      for (int word : words) {
        bytes.set(JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN), 0, word);
        if ((long) instruction.invokeExact(context, bytes, 4L, 0L, text, TEXT_BYTES) != 0) {
          texts.put(word, text.getString(0));
        }
      }
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("a C function threw a checked exception", e);
    }
    return texts;
  }
}
