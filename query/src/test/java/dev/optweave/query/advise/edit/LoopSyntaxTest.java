package dev.optweave.query.advise.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.capture.build.Scratch;
import dev.optweave.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LoopSyntaxTest {
  private static LoopSyntax read(String name, String text) throws IOException {
    try (Scratch scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")))) {
      Path file = Files.writeString(scratch.path().resolve(name), text);
      return LoopSyntax.at(new UsersFile(file, SourceText.read(file)), 1, 1);
    }
  }

  private static LoopSyntax body(String statements) throws IOException {
    return read("a.c", "for (int i = 0; i < n; i++) {\n" + statements + "\n}\n");
  }

  @Test
  void aSumIsUsedForNothingElse() throws IOException {
    assertThat(body("double t = x[i]; s += t * t; p = p - t;").sums()).containsOnlyKeys("s", "p");
    assertThat(body("s += x[i]; y[i] = s;").sums()).isEmpty();
    assertThat(body("s += x[i] * s;").sums()).isEmpty();
    assertThat(body("s += x[i]; s *= 2;").sums()).isEmpty();
    assertThat(read("a.cpp", "for (double &x : all) x *= 2;").sums()).isEmpty();
    assertThat(read("a.f90", "do i = 1, n\n S = s + &\n  x(i) ! s\nend do").sums())
        .containsOnlyKeys("s");
  }

  @Test
  void whatMayDependOnAnotherIterationIsNotIndependent() throws IOException {
    assertThat(body("if (x[i] > 0) a[i] = a[i] + b[i + 1]; // a[i - 1]").isIndependent()).isTrue();
    for (String doubtful :
        List.of(
            "a[i] = a[i - 1];",
            "a[at[i]] += 1;",
            "a[i / 2] = 1;",
            "a[k++] = 1;",
            "*p = x[i];",
            "f(i);",
            "last = x[i];",
            "a[i] = b[i] = 1;",
            "int j = i * i; a[j] = 1;")) {
      assertThat(body(doubtful).isIndependent()).as(doubtful).isFalse();
    }
  }

  @Test
  void onlyAWholeDivisorThatStaysTheSameIsTurnedAround() throws IOException {
    assertThat(Edits.invariantDivisor(body("y[i] = x[i] / (h * h) + 1; // a/b"), 2))
        .isEqualTo("(h * h)");
    for (String other :
        List.of(
            "y[i] = 1 / x[i];",
            "y[i] /= d + 1;",
            "y[i] = 1 / (i + 1.0);",
            "y[i] = 1 / p->d;",
            "d = x[i]; y[i] /= d;",
            "y[i] = 1 / f(d);")) {
      assertThat(Edits.invariantDivisor(body(other), 2)).as(other).isNull();
    }
  }

  @Provide
  Arbitrary<String> soup() {
    return Arbitraries.of(
            "a", "i", "s", "(", ")", "[", "]", "=", "+=", "/", ";", "\n", " ", "if", "*", ",", "->",
            "&", "!", "é", "\"")
        .list()
        .ofMaxSize(25)
        .map(words -> String.join("", words));
  }

  @Property(tries = 300, seed = "3")
  void anyTextIsReadAndNoLoopThatOnlySumsWritesAnArray(@ForAll("soup") String text)
      throws IOException {
    for (LoopSyntax it :
        new LoopSyntax[] {body(text), read("a.f90", "do i = 1, n\n" + text + "\nend do")}) {
      if (it != null) {
        assertThat(it.onlySums() && !it.written().isEmpty()).isFalse();
        assertThat(it.stridedBy("i") > 0 || it.isFastestIn("i")).isIn(false, it.mentions("i"));
      }
    }
  }
}
