package dev.optweave.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same program gives the same answers however its debug information is written. */
class FlavoursTest {
  @TempDir Path folder;

  /** LLVM is asked before the last step, since it can't read all that dwz and dwp write. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          g++ -gdwarf-2 | |
          g++ -gdwarf-3 | |
          g++ -gdwarf-4 -fdebug-types-section | |
          g++ -fdebug-types-section -gvariable-location-views=incompat5 | |
          g++ -gdwarf64 | |
          g++ -flto | |
          g++ | | objcopy --compress-debug-sections=zlib -R .debug_aranges app
          g++ | | objcopy --dump-section .debug_aranges=all app; head -c $(($(od -An -N4 -tu4 all) + 4)) all >first; objcopy --update-section .debug_aranges=first app
          g++ | | cp app twin; dwz -5 -m $PWD/common.debug app twin
          g++ -gdwarf-4 | | cp app twin; dwz -m $PWD/common.debug app twin
          g++ -gsplit-dwarf | |
          g++ -gdwarf-4 -gsplit-dwarf -fdebug-types-section | | dwp -e app; rm *.dwo
          aarch64-linux-gnu-g++ | |
          clang++-19 -gdwarf64 | |
          clang++-19 -gdwarf-4 -gsplit-dwarf | |
          clang++-19 -gsplit-dwarf -fdebug-types-section | | llvm-dwp-19 -e app -o app.dwp; rm *.dwo
          clang++-19 -flto | -fuse-ld=lld |
          clang++-19 -ffunction-sections | -fuse-ld=lld -Wl,--gc-sections |
          clang++-19 -gdwarf-4 -ffunction-sections | -fuse-ld=lld -Wl,--gc-sections |
          """)
  void stacksAreThoseOfLlvm(String compiler, String linkFlags, String lastStep) {
    Shell shell = new Shell(folder);
    Sample.build(shell, compiler, Objects.requireNonNullElse(linkFlags, ""));
    shell.run("cp app before");
    Map<Long, List<Sample.Place>> expected =
        Sample.symbolize(shell, "before", new Sample(shell.path("before")).addresses());
    shell.run(Objects.requireNonNullElse(lastStep, "true"));
    Sample sample = new Sample(shell.path("app"));

    assertThat(expected.values().stream().map(List::size).distinct()).contains(1, 2);
    expected.forEach(
        (address, stack) ->
            assertThat(sample.stack(address)).as("at %x", address).isEqualTo(stack));
    Declaration at =
        sample.declarations().stream().filter(d -> d.name().equals("at")).findFirst().orElseThrow();
    assertThat(at.qualifiedName()).isEqualTo("geometry::Span<double>::at");
    assertThat(sample.info.files().get(at.file()))
        .isEqualTo(shell.path("include/shared.h").toString());
    assertThat(at.line()).isEqualTo(5);
    assertThat(sample.info.units()).isNotEmpty().allMatch(unit -> unit.language() == Language.CPP);
    assertThat(sample.variables())
        .anyMatch(v -> v.name().equals("all") && v.type().endsWith("Span<double>"))
        .anyMatch(v -> v.name().equals("i") && v.type().equals("int") && v.spans().size() > 1);
    assertThat(sample.warnings.list()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++ -fdebug-types-section", "clang++-19", "aarch64-linux-gnu-g++"})
  void objectFileReadsLikeTheLinkedProgram(String compiler) {
    Shell shell = new Shell(folder);
    Sample.build(shell, compiler + " -ffunction-sections", "");
    Sample linked = new Sample(shell.path("app"));
    Sample object = new Sample(shell.path("two.o"));
    String scaled = "_Z6scaledPdid";

    assertThat(object.stack(object.address(scaled))).isNotEmpty();
    for (int offset = 0; offset < 100; offset++) {
      assertThat(object.stack(object.address(scaled) + offset))
          .isEqualTo(linked.stack(linked.address(scaled) + offset));
    }
    assertThat(object.declarations())
        .anyMatch(d -> d.qualifiedName().equals("geometry::Span<float>::sum"));
    assertThat(object.warnings.list()).isEmpty();
  }

  /** The dropped function is so long that offsets into it are addresses of live code. */
  @ParameterizedTest
  @CsvSource({"bfd, 5", "bfd, 4", "gold, 5", "gold, 4"})
  void droppedCodeHidesNoLiveCode(String linker, int version) {
    Shell shell = new Shell(folder);
    String flags = "-fuse-ld=" + linker;
    Sample.build(shell, "g++ -ffunction-sections -gdwarf-" + version, flags + " -Wl,--gc-sections");
    shell.run("g++ one.o two.o -o whole " + flags);
    Sample collected = new Sample(shell.path("app"));
    Sample whole = new Sample(shell.path("whole"));

    assertThat(whole.declarations()).anyMatch(d -> d.name().equals("unused"));
    assertThat(collected.declarations()).noneMatch(d -> d.name().equals("unused"));
    for (String function : List.of("main", "_Z6scaledPdid")) {
      for (int offset = 0; offset < 100; offset++) {
        assertThat(collected.stack(collected.address(function) + offset))
            .isEqualTo(whole.stack(whole.address(function) + offset));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc -fno-ipa-icf", "clang-19"})
  void foldedFunctionsAreAllFoundAndTheChosenOneMatchesItsLines(String compiler) {
    Shell shell = new Shell(folder);
    shell.write(
        "twins.c",
        """
        __attribute__((noinline)) int first(int x) { return x * 7 + 1; }
        __attribute__((noinline)) int second(int x) { return x * 7 + 1; }
        int main(int argc, char **argv) { return first(argc) + second(argc + 1); }
        """);
    shell.run(compiler + " -O2 -g -ffunction-sections -fuse-ld=gold -Wl,--icf=all twins.c -o app");
    Sample sample = new Sample(shell.path("app"));
    long address = sample.address("first");
    Frame frame = sample.info.inlineStack(address).getFirst();

    assertThat(sample.address("second")).isEqualTo(address);
    assertThat(frame.unit().scopes().functionsAt(address)).hasSize(2);
    assertThat(frame.unit().scopes().declaration(frame.scope()).line()).isEqualTo(frame.line());
  }

  @Test
  void splitFilesAreFoundBesideTheBinaryAndMissingOrStaleOnesAreNamed() {
    Shell shell = new Shell(folder);
    Sample.build(shell, "g++ -gsplit-dwarf", "");
    shell.run("mkdir moved; mv app one.dwo moved; rm two.dwo");
    Sample sample = new Sample(shell.path("moved/app"));

    assertThat(sample.stack(sample.address("main")).getLast().function()).isEqualTo("main");
    assertThat(sample.stack(sample.address("_Z6scaledPdid")))
        .singleElement()
        .matches(place -> place.function().equals("??") && place.line() > 0);
    assertThat(sample.warnings.list()).singleElement().asString().contains("two.dwo is missing");

    shell.run("cp moved/one.dwo two.dwo");
    Sample stale = new Sample(shell.path("moved/app"));
    assertThat(stale.declarations()).noneMatch(d -> d.name().equals("scaled"));
    assertThat(stale.warnings.list())
        .singleElement()
        .asString()
        .contains("two.dwo is from another build");
  }

  @Test
  void missingSupplementCostsOnlyNames() {
    Shell shell = new Shell(folder);
    Sample.build(shell, "g++", "");
    shell.run("cp app before; cp app twin; dwz -m $PWD/common.debug app twin; rm common.debug");
    Sample sample = new Sample(shell.path("app"));
    Sample before = new Sample(shell.path("before"));

    for (long address : before.addresses()) {
      assertThat(sample.stack(address).stream().map(Sample.Place::line).toList())
          .isEqualTo(before.stack(address).stream().map(Sample.Place::line).toList());
    }
    assertThat(sample.warnings.list()).anyMatch(warning -> warning.contains("common.debug"));
  }
}
