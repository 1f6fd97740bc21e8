package dev.optweave.query.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.query.asm.AsmQuery;
import dev.optweave.weave.notes.file.NotesFile;
import dev.optweave.weave.selection.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditingTest {
  @TempDir Path folder;

  private Project project() {
    return new Project(folder, Project.SOURCE, "gcc -O1");
  }

  private static NoteChange edit(Project project, NoteRow seen, String text) {
    return new SaveNoteQuery(new Selection("app", seen.focus()), seen.id(), seen.text(), text)
        .answer(project.workspace);
  }

  @Test
  void twoEditsOfOneNoteKeepBothTextsAndAStaleDeletionIsRefused() {
    Project project = project();
    NoteRow seen = project.noteLine("calls++");
    assertThat(edit(project, seen, "one").notice()).isNull();
    assertThat(edit(project, seen, "two").notice()).contains("both texts");
    assertThat(new DeleteNoteQuery(seen.id(), seen.text()).answer(project.workspace).notice())
        .contains("not deleted");
    assertThat(project.rows()).extracting(NoteRow::text).containsExactly("one\n\ntwo");
  }

  @Test
  void undoRestoresTheFileAndAnEditOfADeletedNoteIsKept() throws IOException {
    Project project = project();
    NoteRow seen = project.noteLine("calls++");
    String before = Files.readString(project.notesFile());
    var deletion = new DeleteNoteQuery(seen.id(), seen.text());
    String undo = Objects.requireNonNull(deletion.answer(project.workspace).undo());
    assertThat(project.rows()).isEmpty();
    new RestoreNoteQuery(undo).answer(project.workspace);
    new RestoreNoteQuery(undo).answer(project.workspace);
    assertThat(project.notesFile()).hasContent(before);

    deletion.answer(project.workspace);
    assertThat(edit(project, seen, "late").notice()).contains("deleted");
    assertThat(project.row("late").place()).isEqualTo(seen.place());
  }

  @Test
  void aDamagedFileStopsOnlyTheNotes() {
    Project project = project();
    project.shell.write(NotesFile.DEFAULT_NAME, "{\n<<<<<<< HEAD\n");
    assertThat(new AsmQuery(null, "fill", null).answer(project.workspace).rows()).isNotEmpty();
    assertThat(project.workspace.warnings()).anyMatch(it -> it.contains("notes.json:2"));
    assertThatThrownBy(() -> new NotesQuery(null, null).answer(project.workspace))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("merge conflict");
  }
}
