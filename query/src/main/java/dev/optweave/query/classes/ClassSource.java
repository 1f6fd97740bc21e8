package dev.optweave.query.classes;

import dev.optweave.binary.dwarf.ClassType;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The classes of a module or of a source folder. */
interface ClassSource {
  /** By name. Each base is among them. */
  Map<String, ClassType> classes();

  boolean isSystem(ClassType type);

  /** Where a class is declared, if that is known. */
  @Nullable Place place(String name);

  /** The class that a selection is about. */
  @Nullable String classOf(Workspace workspace, Selection selection);
}
