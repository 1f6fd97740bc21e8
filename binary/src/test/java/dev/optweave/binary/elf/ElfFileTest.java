package dev.optweave.binary.elf;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ElfFileTest {
  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @ParameterizedTest
  @CsvSource({
    "g++ -no-pie, EXECUTABLE",
    "g++ -z pack-relative-relocs, PIE",
    "g++ -fuse-ld=gold -fno-plt, PIE",
    "clang++-19 -fuse-ld=lld, PIE",
    "g++ -shared -fPIC, SHARED_LIBRARY",
    "aarch64-linux-gnu-g++, PIE"
  })
  void linkedFilesAgreeWithReadelf(String compiler, ElfFile.Kind kind) {
    Shell shell = Samples.shell(folder);
    shell.run(compiler + " -O2 -Wl,--build-id a.cpp -o app");
    ElfFile file = ElfFile.open(shell.path("app"), warnings);
    String listing = shell.run("readelf -hSrnW app");
    assertThat(file.kind()).isEqualTo(kind);
    assertThat(listing)
        .contains("Build ID: " + file.buildId() + "\n")
        .containsPattern("Entry point address: +" + file.format(file.entry()) + "\n");
    for (MatchResult row :
        Samples.rows(listing, "\\[ *(\\d+)\\] (\\S+) +\\w+ +(\\w{16}) \\w+ (\\w+)")) {
      Section section = file.sections().get(Integer.parseInt(row.group(1)));
      assertThat(List.of(section.name(), section.address(), section.size()))
          .containsExactly(row.group(2), Samples.hex(row, 3), Samples.hex(row, 4));
    }
    String symbols = shell.run("readelf -sW app | sed -n '/.symtab/,$p'");
    assertThat(
            file.symbols().stream()
                .filter(s -> s.type() == Symbol.Type.FUNCTION)
                .map(
                    s ->
                        "%016x %d %s %d %s"
                            .formatted(s.address(), s.size(), s.binding(), s.section(), s.name())))
        .containsExactlyElementsOf(
            Samples.rows(symbols, ": (\\w+) +(\\d+) FUNC +(\\w+) +\\w+ +(\\d+) ([^@\\s]+)").stream()
                .map(
                    r ->
                        String.join(
                            " ", r.group(1), r.group(2), r.group(3), r.group(4), r.group(5)))
                .toList());
    for (MatchResult row :
        Samples.rows(listing, "^(\\w+) +\\w+ R_\\w+(?:JUMP_SLOT|GLOB_DAT) +\\w+ ([^@ ]+)")) {
      assertThat(file.importAt(Samples.hex(row, 1))).isEqualTo(row.group(2));
    }
    Symbol twice =
        file.symbols().stream().filter(s -> s.name().contains("twice")).findFirst().orElseThrow();
    assertThat(twice.file()).isEqualTo("a.cpp");
    for (int i = 0; i < 3; i++) {
      assertThat(file.pointerAt(Samples.symbol(file, "table").address() + 8L * i))
          .isEqualTo(twice.address());
    }
    assertThat(file.mappingSymbols().isEmpty()).isEqualTo(file.machine() == Machine.X86_64);
    assertThat(file.parse(file.format(twice.address()))).isEqualTo(twice.address());
    assertThatThrownBy(() -> file.parse("main")).hasMessageContaining("main is not an address");
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void aSlotThatAResolverFillsIsNamedAfterItsFunction() {
    Shell shell = new Shell(folder);
    shell.write(
        "a.c",
        "__attribute__((target_clones(\"avx2\", \"default\"))) int f(int x) { return x; } int main(int n) { return f(n); }");
    String relocations = shell.run("gcc a.c -o app && readelf -rW app");
    long slot = Samples.hex(Samples.rows(relocations, "^(\\w+) .*IRELATIVE").getFirst(), 1);
    ElfFile file = ElfFile.open(shell.path("app"), warnings);
    assertThat(file.importAt(slot)).isEqualTo("f");
    assertThat(file.pointerAt(slot)).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++-19 -fuse-ld=lld", "aarch64-linux-gnu-g++"})
  void sectionsAreInferredWhereTheHeadersAreGone(String compiler) {
    Shell shell = Samples.shell(folder);
    shell.run(
        compiler + " -O2 -rdynamic -s a.cpp -o app && llvm-objcopy-19 --strip-sections app bare");
    ElfFile whole = ElfFile.open(shell.path("app"), warnings);
    ElfFile bare = ElfFile.open(shell.path("bare"), warnings);
    assertThat(bare.kind()).isEqualTo(whole.kind());
    assertThat(bare.buildId()).isEqualTo(whole.buildId());
    assertThat(bare.symbols().stream().map(s -> s.name() + s.address()))
        .containsExactlyElementsOf(
            whole.symbols().stream().map(s -> s.name() + s.address()).toList());
    assertThat(bare.sections().get(Samples.symbol(bare, "choose").section()).isCode()).isTrue();
    assertThat(requireNonNull(bare.sectionAt(Samples.section(whole, ".rodata").address())).isCode())
        .isFalse();
    long table = Samples.symbol(whole, "table").address();
    assertThat(bare.pointerAt(table)).isEqualTo(whole.pointerAt(table)).isPositive();
    assertThat(CallFrames.read(bare, bare, warnings).size())
        .isEqualTo(CallFrames.read(whole, whole, warnings).size());
    assertThat(Libraries.loadedBy(bare).stream().map(Libraries.Library::name))
        .contains("libc.so.6");
    assertThat(warnings.list()).singleElement().asString().contains("bare: has no section headers");
  }

  @Test
  void aMappingHoldsNoDescriptorAndEndsWithItsFile() throws IOException {
    Path copy = Files.copy(Path.of("/bin/sh"), folder.resolve("copy"));
    List<ElfFile> held = new ArrayList<>(List.of(ElfFile.open(copy, warnings)));
    assertThat(
            new Shell(folder).run("ls -l /proc/" + ProcessHandle.current().pid() + "/fd || true"))
        .contains("->")
        .doesNotContain(copy.toString());
    Path maps = Path.of("/proc/self/maps");
    assertThat(Files.readString(maps)).contains(copy.toString());
    assertThat(held.removeLast().hasCode()).isTrue();
    for (int i = 0; i < 200 && Files.readString(maps).contains(copy.toString()); i++) {
      System.gc();
    }
    assertThat(Files.readString(maps)).doesNotContain(copy.toString());
  }
}
