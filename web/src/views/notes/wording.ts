import type { NoteRow } from "../../api/generated";
import { shortPlace } from "../../ui/format";

/** Such as "heat.c:12–15". */
export const linesOf = ({ place, lastLine }: NoteRow) =>
  place === null ? "" : shortPlace(place) + (lastLine > place.line ? `–${lastLine}` : "");

export const whereabouts = (note: NoteRow) => [note.subject, linesOf(note)].filter(Boolean).join(" · ");

/** What to say about how a note was found in this build. Nothing where there is no doubt. */
export function doubtOf({ status, register, binary }: NoteRow): { badge: string; why: string } | null {
  switch (status) {
    case "in-place":
    case "moved":
      return null;
    case "edited":
      return { badge: "line edited", why: "Its line reads differently now, and was found by the lines around it." };
    case "unchecked":
      return { badge: "by line number", why: "The source is or was missing, so the line may have moved." };
    case "source-only":
      return { badge: "code changed", why: "The code that it was on has changed, so it is on that code's lines now." };
    case "detached":
      return {
        badge: "detached",
        why: register === null ? "Its place is not in this build." : "Its function has changed, so it is not applied.",
      };
    case "other-binary":
      return { badge: `of ${binary}`, why: "It was made in another binary." };
  }
}
