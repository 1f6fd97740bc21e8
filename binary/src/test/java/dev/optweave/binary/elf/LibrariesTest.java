package dev.optweave.binary.elf;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibrariesTest {
  @TempDir Path folder;

  @BeforeEach
  void buildLibraries() {
    new Shell(folder)
        .run(
            """
        mkdir lib env arm bin
        echo 'int inner(void) { return 0; }' > inner.c
        echo 'int inner(void); int outer(void) { return inner(); }' > outer.c
        echo 'int outer(void); int main(void) { return outer(); }' > main.c
        gcc -shared -fPIC inner.c -o lib/libinner.so
        gcc -shared -fPIC outer.c -Llib -linner -o lib/libouter.so
        cp lib/libouter.so env
        aarch64-linux-gnu-gcc -shared -fPIC outer.c inner.c -o arm/libouter.so
        """);
  }

  /** RPATH comes before LD_LIBRARY_PATH and is inherited; RUNPATH is neither. */
  @ParameterizedTest
  @CsvSource({"disable, $ORIGIN/../lib, false", "enable, ${ORIGIN}/../lib, true"})
  void librariesAreThoseThatLddFinds(String newTags, String searchPath, boolean innerMissing) {
    Shell shell = new Shell(folder);
    shell.run(
        "gcc main.c -Llib -louter -Wl,-rpath-link,lib,--"
            + newTags
            + "-new-dtags,-rpath,'"
            + searchPath
            + "' -o bin/app");
    String libraryPath = folder + "/arm:" + folder + "/env";
    List<MatchResult> rows =
        Samples.rows(
            shell.run("LD_LIBRARY_PATH=" + libraryPath + " ldd bin/app"), "(\\S+) => (\\S+)");
    Map<String, Libraries.Library> found =
        search("bin/app", libraryPath, Path.of("/etc/ld.so.conf"));
    assertThat(found).hasSize(rows.size() + 1); // ldd prints the loader in another form.
    for (MatchResult row : rows) {
      Path path = requireNonNull(found.get(row.group(1))).path();
      assertThat(path == null ? "not" : path.toString()).isEqualTo(row.group(2));
    }
    Libraries.Library inner = requireNonNull(found.get("libinner.so"));
    assertThat(inner.path() == null).isEqualTo(innerMissing);
    assertThat(inner.neededBy()).isEqualTo("libouter.so");
  }

  @Test
  void configuredAndCrossFoldersServeAForeignProgram() {
    Shell shell = new Shell(folder);
    shell.run("aarch64-linux-gnu-gcc main.c -Larm -louter -o app");
    Path configuration = shell.write("ld.so.conf", "# Folders\r\ninclude conf.d/*.conf\r\n");
    shell.write(
        "conf.d/a.conf", "include ../ld.so.conf\n" + folder + "/lib\n" + folder + "/arm # ours\n");
    Map<String, Libraries.Library> found = search("app", "", configuration);
    assertThat(requireNonNull(found.get("libouter.so")).path())
        .isEqualTo(shell.path("arm/libouter.so"));
    assertThat(requireNonNull(found.get("libc.so.6")).path())
        .asString()
        .contains("aarch64-linux-gnu");
  }

  private Map<String, Libraries.Library> search(
      String program, String libraryPath, Path configuration) {
    Map<String, Libraries.Library> found = new HashMap<>();
    for (Libraries.Library library :
        Libraries.loadedBy(
            ElfFile.open(folder.resolve(program), new Warnings()), libraryPath, configuration)) {
      assertThat(found.put(library.name(), library)).isNull();
    }
    return found;
  }
}
