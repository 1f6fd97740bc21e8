import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";
import type { NoteRow } from "../../api/generated";
import type { NoteMarks } from "./marks";
import { markBehaviour } from "./NoteCard";

export const showNotes = StateEffect.define<NoteMarks>();

class Marker extends GutterMarker {
  constructor(private readonly notes: NoteRow[]) {
    super();
  }

  toDOM() {
    const { label, click, enter, leave } = markBehaviour(this.notes);
    return Object.assign(document.createElement("button"), {
      className: "note-mark",
      tabIndex: -1,
      ariaLabel: label,
      onclick: click,
      onmouseenter: enter,
      onmouseleave: leave,
    });
  }
}

const markers = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(value, { effects, newDoc }) {
    const marks = effects.find((effect) => effect.is(showNotes))?.value as NoteMarks | undefined;
    if (marks === undefined) return value;
    const inFile = [...marks].filter(([line]) => line <= newDoc.lines);
    return RangeSet.of(
      inFile.map(([line, notes]) => new Marker(notes).range(newDoc.line(line).from)),
      true,
    );
  },
});

/** The source's column of note marks, which `showNotes` fills. */
export const noteGutter: Extension = [
  markers,
  gutter({ class: "source-notes", markers: (view) => view.state.field(markers) }),
];
