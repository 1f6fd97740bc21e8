package dev.optweave.weave.notes.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.optweave.core.InputException;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotesFileTest {
  private static final int EACH = 40;
  private static final String LATER =
      """
      {
        "version": 1,
        "scale": 1.10,
        "notes": [
          {
            "id": "a",
            "text": "größer",
            "author": "Ada",
            "on": {
              "kind": "mesh-block",
              "binary": "other",
              "block": 7
            }
          }
        ],
        "renamings": []
      }
      """;

  @TempDir Path folder;

  private Path path() {
    return folder.resolve("notes.json");
  }

  private static void add(Path path, String id) {
    Site site = new Site(Site.LINES, "app", null, null, null, null, null, null, null, null);
    new NotesFile(path).change(contents -> put(contents, new Entry.Note(id, "text", site)));
  }

  private static boolean put(Contents contents, Entry entry) {
    contents.put(entry);
    return true;
  }

  /** One of the writers that race. */
  static final class Writer {
    static void main(String[] arguments) {
      IntStream.range(0, EACH)
          .parallel()
          .forEach(i -> insist(Path.of(arguments[0]), arguments[1] + i));
    }

    /** On a busy machine the others can keep the lock for longer than a change waits. */
    private static void insist(Path path, String id) {
      for (int left = 5; ; left--) {
        try {
          add(path, id);
          return;
        } catch (InputException e) {
          if (left == 0 || !e.getMessage().endsWith("try again")) {
            throw e;
          }
        }
      }
    }
  }

  @Test
  void writersInSeveralProcessesLoseNothingAndLeaveNothingElse() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    List<Process> writers = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      writers.add(
          new ProcessBuilder(java, "-cp", classes, Writer.class.getName(), path().toString(), name)
              .redirectErrorStream(true)
              .start());
    }
    for (Process writer : writers) {
      assertThat(writer.getInputStream()).hasContent("");
      assertThat(writer.waitFor()).isZero();
    }
    assertThat(new NotesFile(path()).read().entries()).hasSize(3 * EACH);
    assertThat(folder.toFile().list()).containsExactly("notes.json");
  }

  @Test
  void aChangeIsMadeAgainIfGitReplacedTheFileMeanwhile() {
    add(path(), "old");
    Shell shell = new Shell(folder);
    shell.write("pulled", LATER);
    Entry mine = new NotesFile(path()).read().entries().getFirst();
    new NotesFile(path())
        .change(
            contents -> {
              shell.run("! test -f pulled || mv pulled notes.json");
              return put(contents, new Entry.Note("new", "text", mine.on()));
            });
    assertThat(new NotesFile(path()).read().entries())
        .extracting(Entry::id)
        .containsExactly("new", "a");
  }

  @Test
  void nothingIsMadeBeforeTheFirstWrite() {
    NotesFile file = new NotesFile(path());
    assertThat(file.read().entries()).isEmpty();
    file.change(contents -> contents.remove("absent"));
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void anEditChangesOneLineAndKeepsUnknownFields(String lineEnd) throws IOException {
    String text = LATER.replace("\n", lineEnd);
    Files.writeString(path(), "\ufeff" + text);
    NotesFile file = new NotesFile(path());
    Site site = file.read().entries().getFirst().on();
    file.change(contents -> put(contents, new Entry.Note("a", "kleiner", site)));
    assertThat(Files.readString(path())).isEqualTo(text.replace("größer", "kleiner"));
  }

  @Test
  void linksAndPermissionsStay() {
    Shell shell = new Shell(folder);
    shell.run("mkdir shared; ln -s shared/real.json notes.json");
    add(path(), "a");
    shell.run("chmod 660 shared/real.json");
    add(path(), "b");
    assertThat(path()).isSymbolicLink();
    assertThat(shell.run("stat -c %a shared/real.json; ls -A shared"))
        .isEqualTo("660\nreal.json\n");
    assertThat(new NotesFile(path()).read().entries()).hasSize(2);
  }

  @Test
  void aReadOnlyFolderIsNamed() {
    new Shell(folder).run("chmod 555 .");
    assumeFalse(Files.isWritable(folder), "root can write anywhere");
    assertThatThrownBy(() -> add(path(), "a"))
        .hasMessageContainingAll(path().toString(), "permission denied", "--notes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1     | "version": 2      | : has format version 2
          "version": 1     | "name": "package" | :1: not a notes file
          "id": "a",       | "id": "a"         | :7: not JSON
          "id": "a"        | "id": 5           | :6: "id" must be text
          "author"         | "text"            | :8: not JSON: Duplicate field
          "binary"         | "program"         | :9: the field "binary" is missing
          "block": 7       | "ordinal": -1     | :12: "ordinal" must be a whole number
          "renamings": []  | "renamings": [3]  | :16: each of "renamings" must be an object
          "renamings": []  | "renamings": []}  | :17: not JSON
          '  "scale": 1.10,' | <<<<<<< HEAD    | :3: holds the markers of a merge conflict
          """)
  void aDamagedFileIsReportedAndLeftAlone(String from, String to, String message)
      throws IOException {
    String damaged = LATER.replace(from, to);
    Files.writeString(path(), damaged);
    assertThat(new NotesFile(path()).read().problem()).startsWith(path() + message);
    assertThatThrownBy(() -> add(path(), "b")).hasMessageStartingWith(path() + message);
    assertThat(path()).hasBinaryContent(damaged.getBytes(UTF_8));
  }

  @Test
  void everyCutOffFileIsReportedInOnePlainLine() throws IOException {
    byte[] whole = LATER.strip().getBytes(UTF_8);
    for (int length = 1; length < whole.length; length++) {
      Files.write(path(), Arrays.copyOf(whole, length));
      assertThat(new NotesFile(path()).read().problem())
          .matches(Pattern.quote(path().toString()) + ":\\d+: .*")
          .doesNotContain("Source", "`", "jackson");
    }
  }

  @Test
  void damageGivesNotesOrOneLine() throws IOException {
    Files.copy(
        Path.of("../query/src/test/resources/dev/optweave/query/notes/version-1.json"), path());
    List<String> problems = new ArrayList<>();
    Fuzz.rounds(200).file(path(), path -> problems.add(new NotesFile(path).read().problem()));
    assertThat(problems)
        .filteredOn(Objects::nonNull)
        .isNotEmpty()
        .allMatch(it -> it.startsWith(path() + ":") && it.lines().count() == 1);
  }
}
