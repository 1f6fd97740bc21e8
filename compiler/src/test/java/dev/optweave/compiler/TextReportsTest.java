package dev.optweave.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.compiler.remarks.RecordFile;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextReportsTest {
  private static final String CLASSIC =
      """
      Intel(R) Advisor can now assist with vectorization and show optimization
      Begin optimization report for: GRID::RELAX

      INLINE REPORT: (GRID::RELAX) [1/2=50.0%] grid.f90(5,14)
        -> INLINE: (9,10) SWEEP (isz = 20) (sz = 31)
        -> (12,10) REPORT (isz = 400) (sz = 410)
           [[ Inlining would exceed -inline-max-size value (410>230) <1>]]

          Report from: Loop nest, Vector & Auto-parallelization optimizations [loop, vec, par]

      LOOP BEGIN at grid.f90(20,3) inlined into grid.f90(9,10)
         remark #15542: loop was not vectorized: inner loop was already vectorized

         LOOP BEGIN at grid.f90(21,5) inlined into grid.f90(9,10)
            remark #15305: vectorization support: vector length 4
            remark #15399: vectorization support: unroll factor set to 2
            remark #15300: LOOP WAS VECTORIZED
         LOOP END

         LOOP BEGIN at grid.f90(21,5) inlined into grid.f90(9,10)
         <Remainder loop for vectorization>
            remark #15335: remainder loop was not vectorized: vectorization possible but seems inefficient.
         LOOP END
      LOOP END

      LOOP BEGIN at grid.f90(14,3)
         remark #15344: loop was not vectorized: vector dependence prevents vectorization
         remark #15346: vector dependence: assumed FLOW dependence between u(i) (15:5) and u(i-1) (15:5)
      LOOP END
      ===========================================================================
      """;
  private static final String ONEAPI =
      """
      Begin optimization report for: scale(double*, double*)

      LOOP BEGIN at my dir/s.cpp (7, 3)
      <Multiversioned v2>
          remark #15615: Loop was not vectorized: not vectorizable due to data dependence, fall-back loop for multiversioning
      LOOP END

      LOOP BEGIN at my dir/s.cpp (9, 3)
          remark #15346: vector dependence: assumed FLOW dependence between b [ s.cpp (10, 5) ] and a [ s.cpp (10, 12) ]
          remark #25566: blocked by 64
      LOOP END
      ---- Begin Inlining Report ----
      COMPILE FUNC: scale(double*, double*)
         -> INLINE: outer(int) s.cpp(4,3) (-15000<=325)
            -> INLINE: inner(int) s.h(2,9) (5<=325)
         -> llvm.sqrt.f64 s.cpp(5,3)
      ---- End Inlining Report ------
      """;
  private static final String MINFO =
      """
      nvc++ -fast -Minfo=all -c solve.cpp
      grid::relax(double *, int):
            3, include "stencil.h"
                27, Loop versioned for possible aliasing
                    Generated vector simd code for the loop
                    Loop unrolled 4 times
           41, Loop not vectorized/parallelized: contains call
           44, norm(double *) inlined, size=6 (inline) file norm.h (8)
                10, Loop not vectorized: data dependency
      make[1]: Leaving directory '/src'
        some other tool's output
      main:
          105, Memory zero idiom, loop replaced by call to __c_mzero8
      """;

  @TempDir Path folder;

  @Test
  void classicIntel() {
    assertThat(outline(CLASSIC))
        .containsExactly(
            "grid.f90:9 [] INLINING DONE null {}",
            "grid.f90:12 [] INLINING REFUSED COST_MODEL {}",
            "grid.f90:21 [9] VECTORIZATION DONE null {LANES=4, INTERLEAVE=2}",
            "grid.f90:21 [9] VECTORIZATION REFUSED COST_MODEL {REMAINDER=1}",
            "grid.f90:20 [9] VECTORIZATION REFUSED CONTROL_FLOW {}",
            "grid.f90:14 [] VECTORIZATION REFUSED DEPENDENCE {}",
            "grid.f90:14 [] VECTORIZATION REFUSED DEPENDENCE {}");
  }

  @Test
  void oneApi() {
    assertThat(outline(ONEAPI))
        .containsExactly(
            "my dir/s.cpp:7 [] VECTORIZATION REFUSED ALIASING {REMAINDER=1}",
            "my dir/s.cpp:9 [] VECTORIZATION REFUSED ALIASING {}",
            "my dir/s.cpp:9 [] LOOP_NEST DONE null {TILE_SIZE=64}",
            "s.cpp:4 [] INLINING DONE null {}",
            "s.h:2 [4] INLINING DONE null {}");
    assertThat(
            read(ONEAPI
                    .substring(0, ONEAPI.lastIndexOf("LOOP END"))
                    .getBytes(StandardCharsets.UTF_8))
                .damage())
        .isEqualTo("cut off");
  }

  @Test
  void nvidia() {
    assertThat(outline(MINFO))
        .containsExactly(
            "stencil.h:27 [] VECTORIZATION NOTE null {ALIAS_VERSIONED=1}",
            "stencil.h:27 [] VECTORIZATION DONE null {}",
            "stencil.h:27 [] UNROLLING DONE null {UNROLL=4}",
            "null:41 [] VECTORIZATION REFUSED CALL {}",
            "null:41 [] PARALLELIZATION REFUSED CALL {}",
            "null:44 [] INLINING DONE null {}",
            "norm.h:10 [44] VECTORIZATION REFUSED DEPENDENCE {}",
            "null:105 [] IDIOM DONE null {MEMSET=1}");
    assertThat(read(MINFO.getBytes(StandardCharsets.UTF_8)).remarks())
        .extracting(Remark::symbol)
        .containsOnly("grid::relax(double *, int)", "main");
  }

  @ParameterizedTest
  @ValueSource(strings = {CLASSIC, ONEAPI, MINFO})
  void howAReportWasSavedMakesNoDifference(String report) {
    List<Remark> plain = read(report.getBytes(StandardCharsets.UTF_8)).remarks();
    for (Charset charset :
        List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      for (String end : List.of("\r\n", "\r", " \n", "\u001b[0m\u00a0\n")) {
        assertThat(read(("\uFEFF" + report.replace("\n", end)).getBytes(charset)).remarks())
            .isEqualTo(plain);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {CLASSIC, ONEAPI, MINFO})
  void mutationsAreReadOrRefused(String report) {
    Fuzz.Reader<Path> reader =
        it -> assertThat(RecordFiles.read(it).remarks()).allMatch(remark -> remark.repeats() > 0);
    Fuzz.rounds(150).file(new Shell(folder).write("report", report), reader);
  }

  private List<String> outline(String report) {
    return read(report.getBytes(StandardCharsets.UTF_8)).remarks().stream()
        .map(
            it ->
                "%s:%d %s %s %s %s %s"
                    .formatted(
                        it.file(),
                        it.line(),
                        it.inlinedAt().stream().map(Site::line).toList(),
                        it.topic(),
                        it.outcome(),
                        it.cause(),
                        it.details()))
        .toList();
  }

  private RecordFile read(byte[] report) {
    try {
      return RecordFiles.read(Files.write(folder.resolve("report"), report));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
