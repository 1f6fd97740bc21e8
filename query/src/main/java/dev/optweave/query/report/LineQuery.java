package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.core.Plural;
import dev.optweave.query.Query;
import dev.optweave.query.notes.NoteMarksQuery;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.FileIndex;
import dev.optweave.weave.remarks.Placed;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is known about a source line, for its menu. */
public record LineQuery(String module, String file, int line)
    implements Query<LineQuery.LineAnswer> {
  private static final int MOST_ITEMS = 6;

  /** It has no empty group. */
  public record LineAnswer(List<LineGroup> groups) {}

  public record LineGroup(Kind kind, int total, List<LineItem> items) {
    public enum Kind {
      CODE,
      LOOPS,
      CALLS,
      REMARKS,
      NOTES
    }

    static LineGroup of(Kind kind, int total, Stream<LineItem> items) {
      return new LineGroup(kind, total, items.limit(MOST_ITEMS).toList());
    }
  }

  public record LineItem(String text, String detail, @Nullable Badge badge, Focus focus) {}

  @Override
  public LineAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    int id = code.sources().id(file);
    return new LineAnswer(
        Stream.of(
                code(code, id),
                loops(workspace),
                calls(code, id),
                remarks(code, id),
                notes(workspace))
            .filter(group -> group.total > 0)
            .toList());
  }

  private Focus focus() {
    return new Focus.Lines(file, line, line);
  }

  private LineGroup code(CodeModule code, int id) {
    FileIndex.LineCode made = code.fileIndex().of(id).line(line);
    String detail =
        Plural.of(made.bytes(), "byte") + " in " + Plural.of(made.functions(), "function");
    LineItem item =
        new LineItem(Plural.of(made.instructions(), "instruction"), detail, null, focus());
    return LineGroup.of(LineGroup.Kind.CODE, made.instructions() > 0 ? 1 : 0, Stream.of(item));
  }

  /** The copies of the loop around the line, then the loops that were inlined at it. */
  private LineGroup loops(Workspace workspace) {
    SelectedLoops loops = new SelectedLoops(workspace, new Selection(module, focus()));
    List<LoopInstance> all = loops.all();
    return LineGroup.of(LineGroup.Kind.LOOPS, all.size(), all.stream().map(this::item));
  }

  private LineItem item(LoopInstance instance) {
    LoopEntry entry = LoopEntry.of(instance);
    boolean isHere = entry.place() == null || Foci.line(entry.place()).equals(focus());
    String detail =
        (isHere || entry.place() == null ? "" : entry.place().brief() + " ")
            + ("in " + entry.function().brief())
            + (entry.inlinedAt() == null ? "" : ", inlined at " + entry.inlinedAt().brief());
    return new LineItem(entry.summary(), detail, entry.badge(), entry.focus());
  }

  private LineGroup calls(CodeModule code, int id) {
    List<InlinedCalls.Call> calls = InlinedCalls.at(code, id, at -> at == line);
    return LineGroup.of(
        LineGroup.Kind.CALLS,
        calls.size(),
        calls.stream()
            .sorted(Comparator.comparingInt(InlinedCalls.Call::instructions).reversed())
            .map(
                call ->
                    new LineItem(
                        call.callee(code),
                        Plural.of(call.instructions(), "instruction")
                            + " in "
                            + name(code, call.function()),
                        null,
                        Foci.scope(code, call.function(), call.scope()))));
  }

  /** What was done or refused goes before the notes on it. */
  private LineGroup remarks(CodeModule code, int id) {
    List<LineItem> items =
        code.remarks().atLine(id, line).stream()
            .map(Placed::remark)
            .sorted(Comparator.comparing(Remark::outcome).thenComparing(Remark::topic))
            .map(it -> new LineItem(Name.of(it.text()).text(), it.pass(), null, focus()))
            .distinct()
            .toList();
    return LineGroup.of(LineGroup.Kind.REMARKS, items.size(), items.stream());
  }

  private LineGroup notes(Workspace workspace) {
    List<LineItem> items =
        new NoteMarksQuery(module, file, 0, 0)
            .answer(workspace).marks().stream()
                .map(NoteMarksQuery.NoteMark::note)
                .filter(
                    note ->
                        note.place() instanceof Place at
                            && at.line() <= line
                            && line <= note.lastLine())
                .map(
                    note ->
                        new LineItem(
                            Name.of(note.text()).text(),
                            note.subject(),
                            null,
                            Objects.requireNonNullElse(note.focus(), focus())))
                .toList();
    return LineGroup.of(LineGroup.Kind.NOTES, items.size(), items.stream());
  }

  private static String name(CodeModule code, Function function) {
    return Name.of(code.names().of(function)).brief();
  }
}
