import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";
import type { Badge, LineBadges } from "../../api/generated";
import "../../ui/badges.css";

export const showBadges = StateEffect.define<LineBadges[]>();

const badgesByLine = StateField.define<Map<number, Badge[]>>({
  create: () => new Map(),
  update(value, { effects }) {
    const lines = effects.findLast((effect) => effect.is(showBadges))?.value as LineBadges[] | undefined;
    return lines ? new Map(lines.map(({ line, badges }) => [line, badges])) : value;
  },
});

/** There is room for one badge. The others shrink to their initial, and the hover text has them all. */
class Badges extends GutterMarker {
  constructor(
    private readonly line: number,
    private readonly badges: Badge[],
  ) {
    super();
  }

  eq(other: Badges) {
    return this.badges === other.badges;
  }

  toDOM() {
    const all = document.createElement("span");
    all.title = this.badges.map(({ detail }) => detail).join("\n");
    all.dataset.badgesOf = String(this.line);
    for (const [i, { kind, text }] of this.badges.slice(0, 2).entries()) {
      const badge = all.appendChild(document.createElement("span"));
      badge.className = "badge";
      badge.dataset.badge = kind;
      badge.textContent = i === 0 ? text : text.charAt(0);
    }
    return all;
  }
}

/** Its width is fixed, so that the text stays put when the badges arrive. */
export const badgeGutter: Extension = [
  badgesByLine,
  gutter({
    class: "source-badges",
    lineMarker({ state }, { from }) {
      const line = state.doc.lineAt(from).number;
      const badges = state.field(badgesByLine).get(line);
      return badges ? new Badges(line, badges) : null;
    },
    lineMarkerChange: ({ state, startState }) => state.field(badgesByLine) !== startState.field(badgesByLine),
  }),
];
