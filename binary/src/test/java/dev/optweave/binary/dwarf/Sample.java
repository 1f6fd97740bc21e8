package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A small C++ program in two units, and ways to ask both us and LLVM about a binary. */
final class Sample {
  /** Part of an inline stack, in a form that can be compared between binaries and tools. */
  record Place(String function, String file, int line, int column) {}

  final ElfFile elf;
  final DebugInfo info;
  final Warnings warnings = new Warnings();

  Sample(Path binary) {
    elf = ElfFile.open(binary, warnings);
    DebugFiles finder = new DebugFiles(List.of());
    info = DebugInfo.open(elf, finder.find(elf, warnings), finder, warnings);
  }

  /** Compiles one.cpp and two.cpp and links them as "app". */
  static void build(Shell shell, String compiler, String linkFlags) {
    shell.write(
        "include/shared.h",
        """
        namespace geometry {
        template <class T> struct Span {
          T *data;
          int size;
          T &at(int i) const { return data[i]; }
          T mirrored(int i) const { return at(i) * at(size - 1 - i); }
          T sum() const {
            T total = 0;
            for (int i = 0; i < size; i++) total += mirrored(i);
            return total;
          }
          __attribute__((noinline)) T last() const { return at(size - 1) + sum(); }
        };
        }
        double scaled(double *values, int count, double factor);
        """);
    shell.write(
        "one.cpp",
        """
        #include "include/../include/shared.h"
        extern "C" [[noreturn]] __attribute__((cold)) void exit(int);
        namespace { int twice(int x) { return x * x + 2; } }
        inline int host(int n) {
          auto step = [n](int k) __attribute__((noinline)) { return twice(k) * n; };
          struct Local { __attribute__((noinline)) static int mix(int k) { return twice(k ^ 5); } };
          return step(n + 1) + Local::mix(n);
        }
        int main(int argc, char **) {
          double values[64];
          for (int i = 0; i < 64; i++) values[i] = twice(i + argc);
          if (argc > 9) exit(host(argc));
          geometry::Span<double> all{values, argc};
          return all.sum() + all.last() + scaled(values, argc, 3);
        }
        """);
    shell.write(
        "two.cpp",
        """
        #include "include/shared.h"
        double unused(geometry::Span<double> a, geometry::Span<float> b) {
          asm volatile(".fill 8000, 4, 0");
          return a.sum() * b.sum();
        }
        double scaled(double *values, int count, double factor) {
          geometry::Span<double> all{values, count};
          for (int i = 0; i < count; i++) all.at(i) *= factor;
          return all.last() + all.sum();
        }
        """);
    shell.run(compiler + " -O2 -g -c one.cpp two.cpp");
    shell.run(compiler + " -O2 -g one.o two.o -o app " + linkFlags);
  }

  /** Every other address of the functions that the symbol table lists. */
  long[] addresses() {
    return elf.symbols().stream()
        .filter(symbol -> symbol.type() == Symbol.Type.FUNCTION)
        .flatMapToLong(
            symbol ->
                IntStream.range(0, (int) symbol.size() / 2)
                    .filter(i -> i < 200 || symbol.size() / 2 - i < 200)
                    .mapToLong(i -> symbol.address() + 2L * i))
        .distinct()
        .toArray();
  }

  long address(String symbolName) {
    return elf.symbols().stream()
        .filter(symbol -> symbol.name().equals(symbolName))
        .findFirst()
        .orElseThrow()
        .address();
  }

  List<Place> stack(long address) {
    List<Place> places = new ArrayList<>();
    for (Frame frame : info.inlineStack(address)) {
      places.add(
          new Place(
              frame.scope() < 0 ? "??" : frame.unit().scopes().declaration(frame.scope()).name(),
              frame.file() < 0 ? "??" : info.files().get(frame.file()),
              frame.line(),
              frame.column()));
    }
    return places;
  }

  /** The inline stacks that llvm-symbolizer gives, where it knows every line. */
  static Map<Long, List<Place>> symbolize(Shell shell, String binary, long[] addresses) {
    shell.write(
        "addresses",
        String.join("\n", Arrays.stream(addresses).mapToObj(Long::toString).toList()) + "\n");
    String[] answers =
        shell
            .run("llvm-symbolizer-19 --functions=short --no-demangle -e " + binary + " <addresses")
            .split("\n\n", -1);
    Pattern frame = Pattern.compile("(.*)\n(.*):(\\d+):(\\d+)");
    Map<Long, List<Place>> stacks = new HashMap<>();
    for (int i = 0; i < addresses.length; i++) {
      List<Place> stack =
          frame
              .matcher(answers[i])
              .results()
              .map(
                  m ->
                      new Place(
                          m.group(1),
                          Path.of(m.group(2)).normalize().toString(),
                          Integer.parseInt(m.group(3)),
                          Integer.parseInt(m.group(4))))
              .toList();
      if (stack.stream().allMatch(place -> place.line() > 0)) {
        stacks.put(addresses[i], stack);
      }
    }
    return stacks;
  }

  List<Declaration> declarations() {
    List<Declaration> all = new ArrayList<>();
    for (CompilationUnit unit : info.units()) {
      for (int scope = 0; scope < unit.scopes().size(); scope++) {
        all.add(unit.scopes().declaration(scope));
      }
    }
    return all;
  }

  List<Variable> variables() {
    List<Variable> all = new ArrayList<>();
    for (CompilationUnit unit : info.units()) {
      Scopes scopes = unit.scopes();
      for (int function = 0; function < scopes.size(); function = scopes.subtreeEnd(function)) {
        all.addAll(unit.variables(function));
      }
    }
    return all;
  }
}
