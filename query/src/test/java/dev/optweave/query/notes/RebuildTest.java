package dev.optweave.query.notes;

import static dev.optweave.query.notes.Project.SOURCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Foci;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.Attachment.Status;
import dev.optweave.weave.selection.Focus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RebuildTest {
  private static final String GCC = "gcc -O1";
  private static final String FOR = "  for (int i = 0; i < n; i++) {\n";
  private static final String PREFIX =
      """
      double table[900] = {1};
      const char *added(int i) {
        return table[i] > 2 ? "some more text" : "other text";
      }
      """;

  @TempDir Path folder;

  private static void assertOn(NoteRow row, Status status, int line) {
    assertThat(row.status()).as(row.text()).isEqualTo(status);
    assertThat(Objects.requireNonNull(row.place()).line()).as(row.text()).isEqualTo(line);
  }

  private static void noteEachKind(Project project) {
    CodeModule code = project.code();
    Function total = project.function("total");
    int second = project.line("b[i] =") - 1;
    project.note(project.lines(second, second), "line");
    project.note(project.lines(project.line("calls++"), project.line("\"half\"")), "range");
    project.note(Foci.scope(code, total, 0), "function");
    project.note(Foci.scope(code, total, 1), "call");
    project.note(Foci.loop(code, project.loop("fill", second)), "loop");
    int header = project.loop("fill", second).headerRow();
    project.note(Foci.rows(code, header, header + 1), "instructions");
  }

  private static void assertEachKindMoved(Project project) {
    int second = project.line("b[i] =") - 1;
    assertOn(project.row("line"), Status.MOVED, second);
    assertOn(project.row("range"), Status.MOVED, project.line("calls++"));
    assertThat(project.row("range").lastLine()).isEqualTo(project.line("\"half\""));
    assertOn(project.row("function"), Status.MOVED, project.line("double total"));
    assertOn(project.row("call"), Status.MOVED, project.line("sum += twice"));
    assertThat(project.row("call").focus()).isInstanceOf(Focus.InlinedCall.class);
    assertThat(project.row("loop").focus())
        .isEqualTo(Foci.loop(project.code(), project.loop("fill", second)));
  }

  @Test
  void notesOfEveryKindFollowTheirCodeDownTheFile() {
    Project project = new Project(folder, SOURCE, GCC);
    noteEachKind(project);
    assertThat(project.rows()).hasSize(6).allMatch(it -> it.status() == Status.IN_PLACE);

    project.rebuild(PREFIX + SOURCE, GCC);
    assertEachKindMoved(project);
    int header = project.loop("fill", project.line("b[i] =") - 1).headerRow();
    assertThat(project.row("instructions").focus())
        .isEqualTo(Foci.rows(project.code(), header, header + 1));
  }

  @Test
  void notesFollowIntoACloneAndInstructionsFallBackOnTheirLines() {
    Project project = new Project(folder, SOURCE, GCC);
    noteEachKind(project);
    assertThat(project.function("total").symbol()).isEqualTo("total");

    project.rebuild(PREFIX + SOURCE, "gcc -O2");
    assertThat(project.function("total").symbol()).matches("total\\.(isra|constprop).*");
    assertEachKindMoved(project);
    assertOn(project.row("instructions"), Status.SOURCE_ONLY, project.line("b[i] ="));
  }

  /** The sample was written by the first release for SOURCE. It must never be made anew. */
  @Test
  void aFileOfVersionOneAttachesInAnotherFolder() throws IOException {
    Project project = new Project(folder, PREFIX + SOURCE, GCC);
    try (InputStream sample = getClass().getResourceAsStream("version-1.json")) {
      Files.copy(sample, project.notesFile());
    }
    assertEachKindMoved(project);
    assertThat(project.row("cursor").register()).isNotNull();
  }

  /** Saved renamings hold this hash, so they would all detach if it were computed another way. */
  @Test
  void theFingerprintOfCodeStaysAsVersionOneDefinedIt() {
    String function = "spin: lea calls(%rip),%rax; nop; dec %edi; jne spin; ret; .size spin,.-spin";
    String source = SOURCE + "__asm__(\".text; .type spin,@function; " + function + "\");\n";
    Project project = new Project(folder, source, GCC);
    project.note(Foci.scope(project.code(), project.function("spin"), 0), "spin");
    // No nop, blanked addresses, and after the jump's bytes its target's offset in decimal.
    String bytes = "\\110\\215\\005\\0\\0\\0\\0\\377\\317\\165\\0000\\303";
    String hash = project.shell.run("printf '" + bytes + "' | sha256sum").substring(0, 16);
    assertThat(project.notesFile()).content().contains("\"code\": \"" + hash);
  }

  @Test
  void theFileNamesNoFolderOfTheCheckout() throws IOException {
    Project mine = new Project(folder.resolve("mine"), SOURCE, GCC);
    noteEachKind(mine);
    rename(mine);
    assertThat(mine.notesFile()).content().contains("\"src/kernel.c\"").doesNotContain("mine");

    Project theirs = new Project(folder.resolve("their/clone"), SOURCE, GCC);
    Files.copy(mine.notesFile(), theirs.notesFile());
    assertThat(theirs.rows()).hasSize(7).allMatch(it -> it.status() == Status.IN_PLACE);
  }

  @Test
  void aNoteOnADeletedLoopDoesNotJumpToItsTwinAndCanBeAttachedAgain() {
    Project project = new Project(folder, SOURCE, GCC);
    int first = project.line("a[i] = i") - 1;
    project.note(project.lines(first, first), "first");
    project.note(project.lines(first + 4, first + 4), "second");

    project.rebuild(SOURCE.replace(FOR + "    a[i] = i;\n  }\n", ""), GCC);
    assertOn(project.row("second"), Status.MOVED, project.line("b[i] =") - 1);
    NoteRow lost = project.row("first");
    assertOn(lost, Status.DETACHED, first);
    assertThat(lost.source()).isEqualTo(FOR.strip());

    int line = project.line("calls++");
    new AttachNoteQuery(project.select(project.lines(line, line)), lost.id())
        .answer(project.workspace);
    assertOn(project.row("first"), Status.IN_PLACE, line);
  }

  @Test
  void aLineThatWasRewrittenIsKnownByItsNeighboursAndOneThatWasRemovedIsNot() {
    Project project = new Project(folder, SOURCE, GCC);
    project.noteLine("a[i] * 3");
    project.noteLine("calls++");
    project.rebuild(PREFIX + SOURCE.replace("* 3", "* 4").replace("  calls++;\n", ""), GCC);
    assertOn(project.row("a[i] * 3"), Status.EDITED, project.line("a[i] * 4"));
    assertThat(project.row("calls++").status()).isEqualTo(Status.DETACHED);
  }

  private static void rename(Project project) {
    Focus loop = Foci.loop(project.code(), project.loop("fill", project.line("b[i] =") - 1));
    var range =
        new RenameChoicesQuery(project.select(loop), null)
            .answer(project.workspace)
            .ranges()
            .getFirst();
    String register = range.registers().getFirst().register();
    new SaveRenamingQuery(project.select(range.focus()), null, register, "", "cursor")
        .answer(project.workspace);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gcc -O2", "gcc -O2 -fno-pie -no-pie", "aarch64-linux-gnu-gcc -O2", "gcc -O0"})
  void aRenamingOutlivesNewAddressesButNotNewCode(String compiler) {
    Project project = new Project(folder, SOURCE, compiler);
    rename(project);
    List<String> before = project.renamed("fill");
    String address = project.code().address(project.function("fill").entryRow());
    assertThat(before).isNotEmpty();
    assertThat(project.renamed("main")).isEmpty();

    project.rebuild(PREFIX + SOURCE, compiler);
    assertThat(project.code().address(project.function("fill").entryRow())).isNotEqualTo(address);
    assertThat(project.renamed("fill")).isEqualTo(before);

    project.rebuild(SOURCE.replace("* 3", "* a[i]"), compiler);
    assertThat(project.renamed("fill")).isEmpty();
    assertThat(project.row("cursor").status()).isEqualTo(Status.DETACHED);
  }
}
