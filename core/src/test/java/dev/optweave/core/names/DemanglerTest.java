package dev.optweave.core.names;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemanglerTest {
  @TempDir Path folder;

  @Test
  void theStandardLibraryReadsAsInCxxFilt() {
    Shell shell = new Shell(folder);
    shell.run("nm -Dj $(g++ -print-file-name=libstdc++.so) > symbols");
    List<String> symbols = shell.run("cat symbols").lines().toList();
    assertThat(symbols).hasSizeGreaterThan(1000);
    assertThat(symbols.parallelStream().map(Demangler::demangle).toList())
        .isEqualTo(shell.run("c++filt --no-verbose < symbols").lines().toList());
  }

  @Test
  void clonesAndStubsReadAsInCxxFilt() {
    List<String> symbols =
        List.of(
            "_Z1fi.cold",
            "_Z1fi.isra.0.cold",
            "_Z1fi.constprop.1",
            "_Z1fi._omp_fn.0",
            "_Z1fi.llvm.123",
            "_Z1fi@plt",
            "main.cold",
            "_Z1f8._anon_0",
            "_ZGVZ1fvE1x",
            "_Znot",
            "i");
    assertThat(Demangler.demangleAll(symbols))
        .isEqualTo(
            new Shell(folder)
                .run("echo " + String.join(" ", symbols) + " | tr ' ' '\\n' | c++filt")
                .lines()
                .toList());
  }

  @Test
  void namesTooLongForTheLibraryGoToAProgram() {
    for (int length : List.of(2_000, 140_000)) {
      String name = "x".repeat(length);
      assertThat(Demangler.demangle("_Z" + length + name + "i.cold"))
          .isEqualTo(name + "(int) [clone .cold]");
    }
  }

  @Test
  void aNameThatDoublesWithoutEndIsKeptFromNativeCode() {
    StringBuilder bomb = new StringBuilder("_Z1f1AIiiE");
    for (char previous : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".toCharArray()) {
      bomb.append("S_IS").append(previous).append("_S").append(previous).append("_E");
    }
    assertThat(Expansion.isModest(bomb.substring(0, 50))).isTrue();
    assertThat(Expansion.isModest(bomb.toString())).isFalse();
  }

  @Test
  void gfortranModulesAndVectorVariantsAreNamed() {
    Shell shell = new Shell(folder);
    shell.write(
        "a.f90",
        """
        module Heat_Flow
          interface
            module subroutine cool()
            end subroutine
          end interface
        contains
          real function flux(x)
            !$omp declare simd(flux) simdlen(4) notinbranch
            real, value :: x
            flux = 2 * x
          end function
        end module
        submodule (heat_flow) inner
        contains
          subroutine hidden()
          end subroutine
        end submodule
        """);
    List<String> symbols = shell.run("gfortran -fopenmp-simd -c a.f90; nm -j a.o").lines().toList();
    assertThat(Demangler.demangleAll(symbols))
        .contains("heat_flow::flux", "heat_flow::inner::hidden")
        .anyMatch(name -> name.matches("heat_flow::flux \\[simd (AVX2|NEON), 4 lanes]"));
  }

  @Test
  void otherCompilersNamesFollowTheirRules() {
    assertThat(
            List.of(
                "_QMheatPflux",
                "_QMheatFfluxPinner",
                "_QFPinner",
                "heat_mp_flux_",
                "__heat_MOD_flux._omp_fn.0",
                "_ZGVsMxv__Z1fd"))
        .map(Demangler::demangle)
        .containsExactly(
            "heat::flux",
            "heat::flux::inner",
            "inner",
            "heat::flux",
            "heat::flux [clone ._omp_fn.0]",
            "f(double) [simd SVE, scalable, masked]");
    List<String> plain =
        List.of("", ".", "@", "_Q", "_QQmain", "_Quit", "gmp_mp_init", "dgemm_", "__MOD_");
    assertThat(Demangler.demangleAll(plain)).isEqualTo(plain);
  }

  @Test
  void anyDamagedSymbolHasAName() {
    for (String symbol :
        List.of(
            "_ZNSt6vectorIS_IiSaIiEESaIS1_EE9push_backERKS1_.isra.0.cold",
            "_ZGVdN4v_sin@GLIBC_2.22",
            "_QMoceanFstepPinner",
            "__ocean_MOD_step._omp_fn.0")) {
      Fuzz.rounds(40)
          .text(
              symbol,
              it ->
                  assertThat(Names.brief(Demangler.demangle(it)).isEmpty())
                      .isEqualTo(it.isEmpty()));
    }
  }
}
