package dev.optweave.query.notes;

import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.file.Contents;
import dev.optweave.weave.notes.file.Entry;
import dev.optweave.weave.notes.file.NotesFile;
import dev.optweave.weave.notes.file.Site;
import dev.optweave.weave.selection.Selection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Names a register over the selected instructions, or changes the name of a renaming.
 *
 * @param id null for a new renaming, which replaces one of the same register and instructions
 * @param was the name that the edit started from
 */
public record SaveRenamingQuery(
    Selection selection, @Nullable String id, String register, String was, String name)
    implements Query<NoteChange> {
  private static final int LONGEST = 64;

  @Override
  public NoteChange answer(Workspace workspace) {
    String typed = name.strip();
    if (typed.isEmpty()
        || typed.length() > LONGEST
        || typed.chars().anyMatch(Character::isISOControl)) {
      throw new InputException("a name takes 1 to " + LONGEST + " characters on one line");
    }
    NotesFile file = workspace.notebook().file();
    if (id != null) {
      return file.change(contents -> edit(contents, contents.find(id), typed));
    }
    CodeModule code = workspace.explore(selection.module());
    InstructionSet isa = code.binary().isa();
    int number = isa.registerNumber(register);
    if (number < 0) {
      throw new InputException(code.id() + ": its machine has no register " + register);
    } else if (selection.focus() == null) {
      throw new InputException("select the instructions to rename " + register + " in");
    }
    Site site = workspace.notebook().sites(code).ofInstructions(selection.focus());
    Entry.Renaming added = new Entry.Renaming(Entry.newId(), isa.registerName(number), typed, site);
    return file.change(
        contents -> {
          for (Entry entry : contents.entries()) {
            if (entry instanceof Entry.Renaming old && coverTheSame(old, added)) {
              return edit(contents, old, typed);
            }
          }
          contents.put(added);
          return NoteChange.DONE;
        });
  }

  private NoteChange edit(Contents contents, @Nullable Entry entry, String typed) {
    if (!(entry instanceof Entry.Renaming stored)) {
      throw new InputException("this renaming was deleted meanwhile; rename the register anew");
    }
    contents.put(new Entry.Renaming(stored.id(), stored.register(), typed, stored.on()));
    return stored.name().equals(was) || stored.name().equals(typed)
        ? NoteChange.DONE
        : new NoteChange(
            "%s had been named “%s” there. It is now “%s”."
                .formatted(stored.register(), stored.name(), typed),
            null);
  }

  private static boolean coverTheSame(Entry.Renaming a, Entry.Renaming b) {
    return a.register().equals(b.register())
        && a.on().binary().equals(b.on().binary())
        && Objects.equals(a.on().function(), b.on().function())
        && Objects.equals(a.on().instructions(), b.on().instructions());
  }
}
