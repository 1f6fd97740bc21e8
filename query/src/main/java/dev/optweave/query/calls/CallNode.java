package dev.optweave.query.calls;

import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * A function in the call graph, with the calls that join it to its parent.
 *
 * @param key its path from the centre, which is good for this process only
 * @param parent the key of its neighbour towards the centre; in the centre, of the node above it
 * @param host for an inlined caller, the function that holds it, if that is one
 * @param count of the calls, inlined copies or regions that the link stands for
 * @param tailCalls how many of those are jumps
 * @param selected whether the selection is part of the centre and holds some of those
 * @param recursive whether it is already on its path
 * @param branch what lies beyond it, on its own side
 */
public record CallNode(
    String key,
    @Nullable String parent,
    CallSide side,
    CallKind kind,
    Name name,
    @Nullable Name host,
    @Nullable Place place,
    CallLink link,
    int count,
    int tailCalls,
    boolean selected,
    boolean recursive,
    CallBranch branch,
    Focus focus) {
  public enum CallSide {
    CALLERS,
    CENTRE,
    CALLEES
  }

  public enum CallKind {
    /** Among includes, a file of the project; one of the system is external. */
    FUNCTION,
    INLINED,
    /** A function that the compiler made of an OpenMP region. */
    OUTLINED,
    EXTERNAL,
    /** Stands for all calls through pointers. */
    INDIRECT
  }

  public enum CallLink {
    CALL,
    INLINED,
    OUTLINED,
    TEMPLATE,
    DEPENDENT,
    VIRTUAL,
    INDIRECT,
    INCLUDE
  }

  /** Where it is open, how many neighbours are shown and how many more there are. */
  public record CallBranch(boolean expandable, int shown, int more) {
    static final CallBranch NONE = new CallBranch(false, 0, 0);
  }
}
