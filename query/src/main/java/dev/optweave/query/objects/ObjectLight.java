package dev.optweave.query.objects;

import dev.optweave.query.classes.Hierarchy;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.trace.Calls;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.trace.TracedRun;
import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which objects light up. */
final class ObjectLight {
  private ObjectLight() {}

  /** The classes that are, or derive from, the one whose declaration is selected. */
  static Predicate<String> classes(Workspace workspace, @Nullable Selection selection) {
    if (selection == null || !(selection.focus() instanceof Focus.Lines)) {
      return _ -> false;
    }
    Hierarchy hierarchy = Hierarchy.of(workspace, selection.module());
    Set<String> selected = hierarchy.declaredAt(selection);
    return name -> !Collections.disjoint(hierarchy.withBases(name), selected);
  }

  /** The object of the picked call, or else of the nearest call around it that has one; or -1. */
  static int picked(TracedRun run, @Nullable TraceEvent event) {
    if (event == null || event.kind() != TraceEvent.Kind.CALL) {
      return -1;
    }
    Calls calls = event.laneIn(run.trace()).calls();
    for (long call = event.id(); call != Calls.NONE; call = calls.caller(call)) {
      int object = run.objects().of(event.lane(), call);
      if (object >= 0) {
        return object;
      }
    }
    return -1;
  }
}
