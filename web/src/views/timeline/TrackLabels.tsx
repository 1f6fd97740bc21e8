import type { MouseEvent } from "react";
import type { DrawnTrack } from "../../api/generated";
import { classes, count, plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Elided } from "../../ui/labels";
import { useReplayTime, xOf } from "../../ui/time/sight";
import { hitInRow } from "./hit";
import type { Scene } from "./paint";

const INDENT = 12;
const LOWEST_TEXT = 12;

type TrackLabelsProps = {
  scene: Scene;
  cursor: number;
  idOf(track: DrawnTrack): string;
  onToggle(track: DrawnTrack): void;
  onPick(track: DrawnTrack, event: MouseEvent): void;
};

/** The tree beside the lanes. During a replay, each lane says what it is doing. */
export function TrackLabels({ scene, cursor, idOf, onToggle, onPick }: TrackLabelsProps) {
  const now = useReplayTime((replay) => replay.now);
  return scene.answer.tracks.map((track) => {
    const doing = now !== null && track.kind === "calls" && hitInRow(scene, track, xOf(scene.sight, now)).look;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the keyboard.
      <div
        key={`${track.kind} ${track.key}`}
        id={idOf(track)}
        role="treeitem"
        aria-label={track.label}
        aria-level={track.indent + 1}
        aria-expanded={track.open ?? undefined}
        aria-selected={track.counted}
        title={track.kind === "group" ? `${track.label}: ${plural(track.threads, "thread")}` : track.label}
        data-kind={track.kind}
        className={classes("track-label", track.y <= cursor && cursor < track.y + track.height && "cursor")}
        style={{ top: track.y - scene.sight.top, height: track.height, paddingLeft: track.indent * INDENT }}
        onClick={(event) => onPick(track, event)}
      >
        {track.height >= LOWEST_TEXT && (
          <div style={{ height: Math.min(Math.max(18, scene.answer.rowHeight), track.height) }}>
            <button
              type="button"
              tabIndex={-1}
              aria-label={track.open ? "Close" : "Open"}
              style={{ visibility: track.open === null ? "hidden" : undefined }}
              onClick={(event) => {
                event.stopPropagation();
                onToggle(track);
              }}
            >
              <Icon name={track.open ? "down" : "right"} />
            </button>
            <Elided text={track.label} tail={9} />
            {doing ? <span className="grow track-doing">{doing.name.brief}</span> : <Aside track={track} />}
          </div>
        )}
      </div>
    );
  });
}

function Aside({ track }: { track: DrawnTrack }) {
  if (track.kind === "group") return !track.open && <span className="number">{count(track.threads)}</span>;
  return (
    track.unlistedCalls > 0 && (
      <span className="badge throttled" title={`${plural(track.unlistedCalls, "call")} counted but not drawn`}>
        throttled
      </span>
    )
  );
}
