package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.MemorySegment;

/** Says what a file is when it isn't ELF for a known machine. */
final class OtherFormats {
  private static final String ONLY_ELF = "; only ELF files are supported";
  private static final String UNPACK = "; unpack it first";

  private OtherFormats() {}

  /** The first bytes of a file, one character each. */
  static String head(MemorySegment bytes) {
    return new String(
        bytes.asSlice(0, Math.min(bytes.byteSize(), 512)).toArray(JAVA_BYTE), ISO_8859_1);
  }

  /** What follows the file's name in the refusal. */
  static String describe(String head) {
    if (head.isEmpty()) {
      return "is empty";
    } else if (startsWithAny(head, Archive.MAGIC, Archive.THIN_MAGIC)) {
      return "is a static archive, not a single ELF file";
    } else if (startsWithAny(
        head, "\u00cf\u00fa\u00ed\u00fe", "\u00ce\u00fa\u00ed\u00fe", "\u00fe\u00ed\u00fa")) {
      return "is a Mach-O file (macOS)" + ONLY_ELF;
    } else if (startsWithAny(head, "\u00ca\u00fe\u00ba\u00be", "\u00ca\u00fe\u00ba\u00bf")) {
      // The one counts its architectures where the other has its version, 45 or more.
      boolean java = head.length() > 7 && head.charAt(7) >= 45;
      return (java ? "is a Java class file" : "is a universal Mach-O file (macOS)") + ONLY_ELF;
    } else if (startsWithAny(head, "MZ", "d\u0086", "d\u00aa", "L\1", "\0\0\u00ff\u00ff")) {
      return "is a PE/COFF file (Windows)" + ONLY_ELF;
    } else if (startsWithAny(head, "\1\u00df", "\1\u00f7")) {
      return "is an XCOFF file (AIX)" + ONLY_ELF;
    } else if (head.startsWith("\0asm")) {
      return "is a WebAssembly module" + ONLY_ELF;
    } else if (startsWithAny(head, "BC\u00c0\u00de", "\u00de\u00c0\27\13")) {
      return "is LLVM bitcode, without machine code; open the linked program, or compile without -flto";
    } else if (head.startsWith("P\u00edU\u00ba")) {
      return "is a CUDA fat binary; GPU code is not supported";
    } else if (head.startsWith("#!")) {
      return "is a script, not an ELF binary; open the program that it runs";
    } else if (head.startsWith("\37\u008b")) {
      return "is compressed with gzip" + UNPACK;
    } else if (head.startsWith("\u00fd7zXZ")) {
      return "is compressed with xz" + UNPACK;
    } else if (head.startsWith("(\u00b5/\u00fd")) {
      return "is compressed with zstd" + UNPACK;
    } else if (head.startsWith("BZh")) {
      return "is compressed with bzip2" + UNPACK;
    } else if (head.startsWith("PK\3\4")) {
      return "is a zip archive" + UNPACK;
    } else if (head.startsWith("ustar", 257)) {
      return "is a tar archive" + UNPACK;
    } else if (head.indexOf(0) >= 0) {
      return "is not an ELF binary";
    } else if (head.contains("GNU ld script") || startsWithAny(head, "INPUT(", "GROUP(")) {
      return "is a linker script, not an ELF binary; open a library that it names";
    }
    return "is text, not an ELF binary";
  }

  /** The name of an e_machine value. */
  static String architecture(int machine) {
    return switch (machine) {
      case 2, 18, 43 -> "SPARC";
      case 3 -> "x86 (i386)";
      case 4 -> "m68k";
      case 8 -> "MIPS";
      case 15 -> "PA-RISC";
      case 20, 21 -> "PowerPC";
      case 22 -> "IBM Z (s390)";
      case 40 -> "ARM";
      case 42 -> "SuperH";
      case 50 -> "Itanium";
      case 62 -> "x86-64";
      case 83 -> "AVR";
      case 94 -> "Xtensa";
      case 105 -> "MSP430";
      case 164 -> "Hexagon";
      case 183 -> "AArch64";
      case 190 -> "NVIDIA CUDA";
      case 205 -> "Intel GPU";
      case 224 -> "AMD GPU";
      case 243 -> "RISC-V";
      case 247 -> "BPF";
      case 251 -> "NEC SX-Aurora";
      case 258 -> "LoongArch";
      case 0x9026 -> "Alpha";
      default -> "machine number " + machine;
    };
  }

  private static boolean startsWithAny(String head, String... magics) {
    for (String magic : magics) {
      if (head.startsWith(magic)) {
        return true;
      }
    }
    return false;
  }
}
