package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A small program for the tests to build, and ways to read what reference tools print. */
public final class Samples {
  /** It has calls, a jump table, a cold part, landing pads, a template and thread variables. */
  private static final String PROGRAM =
      """
      extern "C" {
      int puts(const char *);
      [[noreturn, gnu::cold]] void abort();
      int counter = 1;
      __thread int mine = 2, zeroed;
      static int twice(int x) { return 2 * x; }
      int (*table[])(int) = {twice, twice, twice};
      double scale(double x) { return x * 1.37 + counter; }
      int choose(int x) {
        switch (x) {
          case 0: return puts("a") + 3;
          case 1: return mine++;
          case 2: return zeroed++;
          case 3: return counter += 7;
          case 4: return table[counter](x) * 5;
          case 5: return puts("b") * 9;
          default: return 0;
        }
      }
      int guarded(int x) {
        if (puts("before") == x) abort();
        try { return table[x](x); } catch (int caught) { return puts("caught") + caught; }
      }
      }
      struct Pair { int first, second; };
      template <class T> [[gnu::noinline]] int sum(T t) { return t.first + t.second + counter; }
      int main(int count, char **) { return sum(Pair{choose(count), guarded(count)}); }
      """;

  private Samples() {}

  /** A shell in a folder that holds the program as a.cpp. */
  public static Shell shell(Path folder) {
    Shell shell = new Shell(folder);
    shell.write("a.cpp", PROGRAM);
    return shell;
  }

  /** The lines of some output that match a pattern. There must be some. */
  public static List<MatchResult> rows(String output, String pattern) {
    List<MatchResult> rows =
        Pattern.compile(pattern, Pattern.MULTILINE).matcher(output).results().toList();
    assertThat(rows).as(pattern).isNotEmpty();
    return rows;
  }

  public static long hex(MatchResult row, int group) {
    return Long.parseUnsignedLong(row.group(group), 16);
  }

  public static Symbol symbol(ElfFile file, String name) {
    return file.symbols().stream().filter(s -> s.name().equals(name)).findFirst().orElseThrow();
  }

  public static Section section(ElfFile file, String name) {
    return requireNonNull(file.section(name), name);
  }

  static byte[] bytes(ElfFile file, String section) {
    return file.bytes(section(file, section)).toArray(JAVA_BYTE);
  }

  /** Where readelf says that a section's bytes start in a file. */
  public static int offset(Shell shell, String file, String section) {
    return (int)
        hex(
            rows(
                    shell.run("readelf -SW " + file),
                    "\\] " + Pattern.quote(section) + " +\\w+ +\\w{16} (\\w+)")
                .getFirst(),
            1);
  }

  /** Overwrites some bytes of a file with a little-endian number. */
  public static void patch(Path file, int offset, int size, long value) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    for (int i = 0; i < size; i++) {
      bytes[offset + i] = (byte) (value >> (8 * i));
    }
    Files.write(file, bytes);
  }
}
