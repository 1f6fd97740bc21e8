package dev.optweave.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FortranLoopScannerTest {
  @TempDir Path folder;

  @Test
  void freeForm() {
    String code =
        """
        subroutine s(a, n)
          real :: a(n), do, enddo, forall(2)
          rows: DO i = 1, &  ! do j = 1, 2
              & n
            do while (a(i) > 0); a(i) = a(i) - 1; EndDo
            print *, 'it''s; do k = 1, 2 &
              &! end do'
            do = 1; enddo = max(1, 2); forall(1) = 2
          end do rows
          do concurrent (i = 1:n, j = 1:2)
            forall (k = 1:2) forall(k) = 0
          end do
          forall (i = 1:n)
            a(i) = 0
          end forall
          do
            do 10, i = 1, n
        10  end do
            if (n > 0) forall (i = 1:n) a(i) = 1
          end do
        end
        """;
    assertThat(compiled("a.f90", code))
        .containsExactly(
            "DO 3-9",
            "WHILE 5-5 in 3",
            "DO 10-12",
            "FOR 11-11 in 10",
            "FOR 13-15",
            "DO 16-20",
            "DO 17-18 in 16",
            "FOR 19-19 in 16");
  }

  @Test
  void fixedForm() {
    String code =
        """
              SUBROUTINE S(A, N)
              REAL A(N, N)
        C     DO 5 I = 1, N
              DO 10 J = 1,
        * A comment between the lines of a statement.
             &   N
              D O 1 0 I = 1, N
           10 A(I, J) = 0
              DO 20 I = 1.5
        \tdo 30 i = 1
        \t1, n
        30\tcontinue
        %-72sSUB00130
              A(1, 1) = 1
             !  + 2
        %-72sSUB00160
              END
        """
            .formatted("      DO WHILE (N .GT. 0)", "      END DO");
    assertThat(compiled("a.f", code))
        .containsExactly("DO 4-8", "DO 7-8 in 4", "DO 10-12", "WHILE 13-16");
    List<SourceLoop> loops = Outline.loops("a.f", code).all();
    assertThat(loops.get(1).controls(8, 0)).as("an assignment that ends a loop").isFalse();
    assertThat(loops.get(2).controls(12, 0)).as("a continue that ends a loop").isTrue();
  }

  @Test
  void aDirectiveAndWholeLinesBelongToTheLoop() {
    String code =
        """
        !$omp parallel do &
        !$omp& private(j)
          do i = 1, n
            a(i) = 0
          end do
        !$omp end parallel do
          do i = 1, n; a(i) = 1; end do; x = 2
        """;
    SourceLoops loops = Outline.loops("a.f90", code);
    SourceLoop first = loops.all().getFirst();
    assertThat(List.of(first.line(), first.column())).containsExactly(3, 3);
    assertThat(List.of(1, 2, 3, 4, 5))
        .map(line -> first.controls(line, 60))
        .containsExactly(true, true, true, false, true);
    assertThat(List.of(loops.innermostAt(5, 60), loops.innermostAt(6, 0), loops.innermostAt(7, 36)))
        .containsExactly(0, -1, -1);
    assertThat(loops.all().get(1).controls(7, 18)).isFalse();
  }

  @Test
  void aPreprocessedFileMayBeFreeFormDespiteItsName() {
    String code =
        """
        subroutine s
        #ifdef BACKWARDS
        do i = n, 1, -1
        #else
        do i = 1, n
        #endif
        call t(i)
        end do
        end
        """;
    assertThat(Outline.of("a.F", code)).containsExactly("DO 3-8", "DO 5-5");
  }

  /** The outline of code that gfortran accepts and finds as many loops in. */
  private List<String> compiled(String name, String code) {
    Shell shell = new Shell(folder);
    shell.write(name, code);
    String tree = shell.run("gfortran -std=legacy -fsyntax-only -fdump-fortran-original " + name);
    List<String> outline = Outline.of(name, code);
    assertThat(tree.lines().filter(line -> line.matches("[ \\d]*(DO|FORALL) .*")))
        .hasSameSizeAs(outline);
    return outline;
  }
}
