package dev.optweave.weave.selection;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.optweave.source.slice.Direction;
import dev.optweave.weave.anchor.Anchor;
import java.util.List;

/** What the user picked. Each kind resolves to instructions, which every view shows its own way. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Focus.Lines.class, name = "lines"),
  @JsonSubTypes.Type(value = Focus.Function.class, name = "function"),
  @JsonSubTypes.Type(value = Focus.Loop.class, name = "loop"),
  @JsonSubTypes.Type(value = Focus.InlinedCall.class, name = "inlinedCall"),
  @JsonSubTypes.Type(value = Focus.Callee.class, name = "callee"),
  @JsonSubTypes.Type(value = Focus.Code.class, name = "code"),
  @JsonSubTypes.Type(value = Focus.Variable.class, name = "variable"),
  @JsonSubTypes.Type(value = Focus.Slice.class, name = "slice")
})
public sealed interface Focus {
  /** With all that was inlined at them. A loop's own line stands for the whole loop. */
  record Lines(String file, int first, int last) implements Focus {}

  record Function(Anchor anchor) implements Focus {}

  /** One machine loop, with those inside it. */
  record Loop(Anchor anchor) implements Focus {}

  record InlinedCall(Anchor anchor) implements Focus {}

  /** Every inlined copy of a function, by its key. */
  record Callee(String name) implements Focus {}

  record Code(List<CodeRange> ranges) implements Focus {}

  /** The instructions that read or write it. */
  record Variable(Anchor anchor, String name) implements Focus {}

  /**
   * The lines that a variable at a place depends on, or that depend on it.
   *
   * @param column the byte at which its name starts, from 1; or 0 for each mention on the line
   */
  record Slice(String file, int line, int column, String name, Direction direction)
      implements Focus {
    public Lines start() {
      return new Lines(file, line, line);
    }

    public String label() {
      return (direction == Direction.FORWARD ? "Forward" : "Backward") + " slice of " + name;
    }
  }
}
