package dev.optweave.capture.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.binary.elf.Archive;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a compiler or linker wrote. How its keys are made is part of the store's format.
 *
 * @param elf null for what has no machine code that we read, such as an object file for LTO
 */
record Artifact(MemorySegment contents, @Nullable ElfFile elf) {

  static Artifact of(ElfFile elf) {
    return new Artifact(elf.contents(), elf);
  }

  static Artifact of(Path file) throws IOException {
    try {
      return of(ElfFile.open(file, new Warnings()));
    } catch (InputException _) {
      try (FileChannel channel = FileChannel.open(file)) {
        return new Artifact(
            channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()), null);
      }
    }
  }

  static Artifact of(Archive.Member member) {
    try {
      return of(member.open(new Warnings()));
    } catch (InputException _) {
      return new Artifact(member.contents(), null);
    }
  }

  /** The most exact comes first. A hash of the code survives stripping, as a build id does. */
  List<String> keys() {
    if (elf != null && elf.kind() != ElfFile.Kind.OBJECT) {
      return List.of(elf.buildId() != null ? "id-" + elf.buildId() : codeKey(elf));
    }
    String whole = "file-" + Digests.of(contents);
    return elf != null && elf.hasCode() ? List.of(whole, codeKey(elf)) : List.of(whole);
  }

  /** The names that it defines for others; empty if they are unknown. */
  List<String> exports() {
    return elf == null
        ? List.of()
        : elf.symbols().stream()
            .filter(symbol -> symbol.binding() != Symbol.Binding.LOCAL)
            .map(Symbol::name)
            .sorted()
            .toList();
  }

  private String codeKey(ElfFile file) {
    MessageDigest digest = Digests.start();
    for (Section section : file.sections()) {
      if (section.isCode() && section.hasBytes()) {
        Digests.update(digest, file.unrelocatedBytes(section));
      }
    }
    if (file.kind() == ElfFile.Kind.OBJECT) { // Small objects often differ in their names alone.
      exports().forEach(name -> digest.update((name + "\0").getBytes(UTF_8)));
    }
    return "code-" + Digests.finish(digest);
  }
}
