package dev.optweave.source.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.source.tree.Kind;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpdateTest {
  @Test
  void onlyAffectedUnitsAreParsedAndTheModelIsAsFromScratch(@TempDir Path home) {
    Project project = new Project(home);
    project.shell.write(
        "all.h",
        "#include <stddef.h>\ntemplate <class T> T id(T t) { return t; }\ninline size_t one() { return id(1); }\n");
    project.shell.write("some.h", "typedef int real;\n");
    project.shell.write("late/config.h", "int late;\n");
    project.shell.write("same.cpp", "#include \"all.h\"\nint same() { return one(); }\n");
    project.shell.write("edited.cpp", "#include \"all.h\"\nint a;\n");
    project.shell.write("header.cpp", "#include \"all.h\"\n#include \"some.h\"\nreal b;\n");
    project.shell.write("shadowed.cpp", "#include \"all.h\"\n#include <config.h>\n");
    project.shell.write("missing.cpp", "#include \"generated.h\"\n");
    project.shell.write("probing.cpp", "#if __has_include(\"extra.h\")\nint extra;\n#endif\n");
    project.shell.write("flags.cpp", "int c = C;\n");
    project.shell.write("dropped.cpp", "#include \"all.h\"\nint dropped;\n");
    String[] commands = {
      "g++ -c dropped.cpp",
      "g++ -DC=1 -c flags.cpp",
      "g++ -c edited.cpp",
      "g++ -c same.cpp",
      "g++ -c header.cpp",
      "g++ -Iearly -Ilate -c shadowed.cpp",
      "g++ -c missing.cpp",
      "g++ -c probing.cpp"
    };
    project.commands(commands);
    assertThat(parsed(project.model())).hasSize(commands.length);
    project.shell.run("touch all.h");
    assertThat(parsed(project.model())).isEmpty();

    // The same size and time must not hide an edit.
    project.shell.run(
        "cp -p edited.cpp old; sed -i 's/int a/int z/' edited.cpp; touch -r old edited.cpp");
    project.shell.write("some.h", "typedef float real;\n");
    project.shell.write("early/config.h", "int early;\n");
    project.shell.write("generated.h", "");
    project.shell.write("extra.h", "");
    commands[0] = "g++ -Wall -g -c same.cpp";
    commands[1] = "g++ -DC=2 -c flags.cpp";
    project.commands(commands);
    SourceModel updated = project.model();

    assertThat(parsed(updated))
        .containsExactly(
            "flags.cpp", "edited.cpp", "header.cpp", "shadowed.cpp", "missing.cpp", "probing.cpp");
    assertThat(project.warnings.list()).isEmpty();
    assertThat(updated.tree().type(Project.nodes(updated.tree(), Kind.VARIABLE, "b")[0]))
        .isEqualTo("float");
    updated.save(home.resolve("updated"));
    project.environment.put("XDG_CACHE_HOME", home.resolve("empty").toString());
    project.model().save(home.resolve("fresh"));
    assertThat(home.resolve("updated")).hasSameBinaryContentAs(home.resolve("fresh"));
  }

  @Test
  void aHeaderIsWalkedAgainWhenWhatComesBeforeItDiffers(@TempDir Path home) {
    Project project = new Project(home);
    project.shell.write("use.h", "T value;\n");
    project.shell.write("char.h", "typedef char T;\n");
    project.shell.write("long.h", "typedef long T;\n");
    List<String> starts =
        List.of(
            "typedef int T;",
            "typedef float T;",
            "#define T short",
            "#define T double",
            "#include \"char.h\"",
            "#include \"long.h\"",
            "/* The same. */ typedef int T;");
    for (int i = 0; i < starts.size(); i++) {
      project.shell.write(i + ".c", starts.get(i) + "\n#include \"use.h\"\n");
    }
    var tree = project.model().tree();

    assertThat(Arrays.stream(Project.nodes(tree, Kind.VARIABLE, "value")))
        .extracting(node -> tree.type(node) + tree.unitsOf(node))
        .containsExactly("int{0, 6}", "float{1}", "short{2}", "double{3}", "char{4}", "long{5}");
  }

  private static List<String> parsed(SourceModel model) {
    return model.parsed().stream().map(it -> it.source().getFileName().toString()).toList();
  }
}
