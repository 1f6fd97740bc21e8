package dev.optweave.binary.elf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectFileTest {
  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  /** The linker, told to use our addresses, must arrive at our bytes. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "g++",
        "g++ -mcmodel=large",
        "g++ -gz",
        "aarch64-linux-gnu-g++",
        "aarch64-linux-gnu-g++ -mcmodel=tiny",
        "clang++-19 --target=aarch64-linux-gnu -mcmodel=large -fno-jump-tables"
      })
  void relocatedSectionsEqualTheLinkers(String compiler) {
    Shell shell = Samples.shell(folder);
    // Where a GOT's slots go is the linker's own choice, so this build has none.
    shell.run(
        compiler
            + " -O2 -g -fno-pie -fno-exceptions '-Dtry=if (x)' '-Dcatch(d)=else for (d = 1;;)' -c a.cpp");
    ElfFile object = ElfFile.open(shell.path("a.o"), warnings);
    StringBuilder script = new StringBuilder("SECTIONS {\n");
    List<Section> placed =
        object.sections().stream()
            .filter(s -> s.isAllocated() && s.size() > 0)
            .sorted(
                Comparator.comparingInt(
                    s -> s.name().equals(".tdata") ? 1 : s.name().equals(".tbss") ? 2 : 0))
            .toList();
    for (Section s : placed) {
      // The linker takes the offsets of thread variables from addresses, so these must adjoin.
      String address = s.name().equals(".tbss") ? "" : "%#x".formatted(s.address());
      script.append("%s %s : { *(%s) }\n".formatted(s.name(), address, s.name()));
    }
    script.append(".got.plt 0x8000000 : { *(.got.plt) }\n}\n");
    for (long address = 0; address < placed.getFirst().address(); address += 4096) {
      String name = object.externalAt(address);
      if (name != null && !name.equals("_GLOBAL_OFFSET_TABLE_")) {
        script.append("%s = %#x;\n".formatted(name, address));
      }
    }
    shell.write("script", script.toString());
    shell.run("ld.lld-19 -O0 --no-relax -T script a.o -o app");
    ElfFile linked = ElfFile.open(shell.path("app"), warnings);
    List<String> compared = new ArrayList<>(List.of(".debug_info", ".debug_line"));
    placed.stream()
        .filter(s -> s.hasBytes() && !s.name().equals(".eh_frame"))
        .forEach(s -> compared.add(s.name()));
    for (String name : compared) {
      assertThat(Samples.bytes(object, name)).as(name).isEqualTo(Samples.bytes(linked, name));
    }
    assertThat(Samples.symbol(object, "main").address())
        .isEqualTo(Samples.symbol(linked, "main").address());
    assertThat(warnings.list()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g++ -fPIC -fno-plt",
        "g++ -fPIC -mtls-dialect=gnu2",
        "g++ -fPIC -mcmodel=large",
        "clang++-19 -fPIC -fvisibility=hidden",
        "aarch64-linux-gnu-g++ -fpic -mtls-dialect=trad",
        "aarch64-linux-gnu-g++ -fPIC -ftls-model=initial-exec",
        "clang++-19 --target=aarch64-linux-gnu -fPIC"
      })
  void positionIndependentCodeHasNoRelocationSkipped(String compiler) {
    Shell shell = Samples.shell(folder);
    shell.run(compiler + " -O2 -g -c a.cpp");
    ElfFile object = ElfFile.open(shell.path("a.o"), warnings);
    object.sections().forEach(object::bytes);
    CallFrames frames = CallFrames.read(object, object, warnings);
    int guarded = frames.indexAt(Samples.symbol(object, "guarded").address());
    assertThat(frames.landingPads(guarded)).isNotEmpty();
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void gotSlotsAndUndefinedSymbolsHaveAddresses() {
    ElfFile object =
        assemble(
            "as",
            "call *puts@GOTPCREL(%rip)\nmov own@GOTPCREL(%rip), %rax\ncall exit\nlea block+8(%rip), %rax\nown: ret\n.comm block, 64, 8");
    assertThat(object.importAt(target(object, 2))).isEqualTo("puts");
    assertThat(object.pointerAt(target(object, 2))).isEqualTo(-1);
    assertThat(object.pointerAt(target(object, 9)))
        .isEqualTo(Samples.symbol(object, "own").address());
    assertThat(object.externalAt(target(object, 14))).isEqualTo("exit");
    assertThat(Stream.of(2, 14, 21).map(at -> object.format(target(object, at))))
        .containsExactly("puts@GOT", "exit", "block+0x8");
  }

  @Test
  void aarch64FindsItsSlotAsObjdumpDecodesIt() throws IOException {
    ElfFile object =
        assemble(
            "aarch64-linux-gnu-as", "bl first\nadrp x0, :got:puts\nldr x0, [x0, :got_lo12:puts]");
    Files.write(folder.resolve("code"), Samples.bytes(object, ".text"));
    String listing =
        new Shell(folder)
            .run(
                "aarch64-linux-gnu-objdump -D -b binary -m aarch64 code --adjust-vma="
                    + Samples.section(object, ".text").address());
    MatchResult row = Samples.rows(listing, "adrp\\s+x0, 0x(\\w+)\\n.*\\[x0, #(\\d+)").getFirst();
    assertThat(object.importAt(Samples.hex(row, 1) + Long.parseLong(row.group(2))))
        .isEqualTo("puts");
  }

  @Test
  void skippedRelocationsAreCounted() {
    ElfFile object =
        assemble("as", ".reloc ., R_X86_64_COPY, a\n.reloc ., R_X86_64_COPY, b\n.byte far");
    assertThat(Samples.bytes(object, ".text")).containsExactly(0);
    assertThat(warnings.list())
        .hasSize(2)
        .anyMatch(w -> w.contains("2 of the unsupported type 5"))
        .anyMatch(w -> w.contains("1 damaged or out of range"));
  }

  @Test
  void sectionsOfOneNameAreToldApart() {
    ElfFile object =
        assemble(
            "as",
            "a: nop\n.section .text,\"ax\",unique,1\nnop\nb: nop\n.section \".text#1\",\"ax\"\n.skip 16\nc: nop\n.section .text.d,\"ax\"\nd: nop");
    for (Symbol symbol : object.symbols()) {
      assertThat(object.parse(object.format(symbol.address()))).isEqualTo(symbol.address());
      assertThat(object.parse(object.format(symbol.address() + 1))).isEqualTo(symbol.address() + 1);
    }
    assertThat(object.format(Samples.symbol(object, "d").address())).isEqualTo(".text.d+0x0");
    assertThat(object.parse("0x10")).isEqualTo(Samples.symbol(object, "c").address());
    assertThatThrownBy(() -> object.parse("0x0")).hasMessageContaining("could be in 4 sections");
    assertThatThrownBy(() -> object.parse(".text+0x0"))
        .hasMessageContaining("could be in 2 sections");
    assertThatThrownBy(() -> object.parse(".text.d+0x2")).hasMessageContaining("past the end");
  }

  @Test
  void sectionNumbersCanExceedSixteenBits() {
    StringBuilder source = new StringBuilder();
    for (int i = 0; i < 66_000; i++) {
      source.append(".section .text.f").append(i).append(",\"ax\"\nf").append(i).append(": ret\n");
    }
    ElfFile object = assemble("as", source.toString());
    long last = Samples.symbol(object, "f65999").address();
    assertThat(object.format(last)).isEqualTo(".text.f65999+0x0");
    assertThat(object.symbols()).hasSize(66_000);
  }

  @Test
  void splitDebugFilesOpenWithoutCode() {
    Shell shell = Samples.shell(folder);
    shell.run(
        "g++ -g -gdwarf-4 -gsplit-dwarf -fdebug-types-section -c a.cpp && dwp a.dwo -o a.dwp");
    for (String name : List.of("a.dwo", "a.dwp")) {
      ElfFile file = ElfFile.open(shell.path(name), warnings);
      assertThat(file.hasCode()).isFalse();
      assertThat(Samples.bytes(file, ".debug_info.dwo")).isNotEmpty();
    }
    assertThat(warnings.list()).isEmpty();
  }

  private ElfFile assemble(String assembler, String source) {
    Shell shell = new Shell(folder);
    shell.write("a.s", source + "\n");
    shell.run(assembler + " a.s -o a.o");
    return ElfFile.open(shell.path("a.o"), warnings);
  }

  /** Where the displacement at an offset of .text points, if it ends its instruction. */
  private static long target(ElfFile object, int offset) {
    Section text = Samples.section(object, ".text");
    return text.address() + offset + 4 + object.cursor(text).at(offset).s32();
  }
}
