package dev.optweave.binary.dwarf;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassesTest {
  private static final String HEADER =
      """
      namespace shapes {
      struct Named { virtual const char *name() const; int id; };
      struct Shape : virtual Named {
        virtual double area() const;
        void unused();
      };
      struct Painted : virtual Named { int colour; };
      template <class T> struct Sized { T side; };
      typedef Sized<float> Small;
      class Square : public Shape, public Painted, Small {
       public:
        struct Corner;
        double area() const override;
      };
      struct Square::Corner : Named {};
      struct Plain { int x, y; };
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          g++ |
          g++ -gdwarf-4 -fdebug-types-section |
          g++ -flto |
          g++ | cp app twin; dwz -5 -m $PWD/common.debug app twin
          g++ -gsplit-dwarf |
          clang++-19 |
          clang++-19 -gsplit-dwarf -fdebug-types-section |
          """)
  void basesAndMembersAreThoseOfTheSource(String compiler, String lastStep) {
    Shell shell = build(compiler);
    shell.run(Objects.requireNonNullElse(lastStep, "true"));
    Sample sample = new Sample(shell.path("app"));
    Classes classes = sample.info.classes();

    assertThat(classes.all().stream().map(ClassesTest::describe))
        .containsExactly(
            "(anonymous namespace)::Hidden: shapes::Shape",
            "main::Local: shapes::Square",
            "shapes::Named: ",
            "shapes::Painted: virtual shapes::Named",
            "shapes::Shape: virtual shapes::Named",
            "shapes::Sized<float>: ",
            "shapes::Square: shapes::Shape, shapes::Painted, shapes::Sized<float>",
            "shapes::Square::Corner: shapes::Named");
    ClassType named = classes.all().get(2);
    assertThat(sample.info.files().get(named.file())).isEqualTo(shell.path("shapes.h").toString());
    assertThat(named.line()).isEqualTo(2);
    assertThat(named.bytes()).isEqualTo(16);
    assertThat(classes.members("shapes::Shape"))
        .extracting(ClassType.Member::name, ClassType.Member::virtual)
        .containsExactly(tuple("area", true), tuple("unused", false));
    assertThat(classes.members("shapes::Shape").getLast().line()).isEqualTo(5);
    assertThat(sample.warnings.list()).isEmpty();
  }

  @Test
  void damageCostsClassesButNeverThrows() {
    Shell shell = build("g++");
    String[] place =
        shell.run("objdump -h app | awk '/debug_info/ { print $6, $3 }'").split("\\s", -1);
    List<String> warnings = new ArrayList<>();
    Fuzz.rounds(25)
        .within(
            List.of(new Fuzz.Part(Integer.parseInt(place[0], 16), Integer.parseInt(place[1], 16))))
        .file(
            shell.path("app"),
            app -> {
              Sample sample = new Sample(app);
              Classes classes = sample.info.classes();
              classes.all().forEach(it -> classes.members(it.name()));
              assertThat(
                      classes.all().stream()
                          .flatMap(it -> it.bases().stream())
                          .map(it -> it.name()))
                  .isSubsetOf(classes.all().stream().map(ClassType::name).toList());
              warnings.addAll(sample.warnings.list());
            });
    assertThat(warnings).isNotEmpty();
  }

  private Shell build(String compiler) {
    Shell shell = new Shell(folder);
    shell.write("shapes.h", HEADER);
    shell.write(
        "shapes.cpp",
        """
        #include "shapes.h"
        const char *shapes::Named::name() const { return ""; }
        double shapes::Shape::area() const { return 0; }
        double shapes::Square::area() const { return side * side; }
        """);
    shell.write(
        "main.cpp",
        """
        #include "shapes.h"
        namespace { struct Hidden : shapes::Shape {}; }
        int main() {
          struct Local : shapes::Square {} local;
          Hidden hidden;
          shapes::Square::Corner corner;
          shapes::Plain plain{};
          return local.area() + hidden.area() + *corner.name() + plain.x;
        }
        """);
    shell.run(
        "%1$s -g -c shapes.cpp main.cpp && %1$s -g shapes.o main.o -o app".formatted(compiler));
    return shell;
  }

  private static String describe(ClassType type) {
    return type.name()
        + ": "
        + type.bases().stream()
            .map(base -> (base.virtual() ? "virtual " : "") + base.name())
            .collect(joining(", "));
  }
}
