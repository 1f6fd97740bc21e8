import { classes, count, duration, plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import type { Spot } from "../../ui/time/useTimeGestures";
import { boxAt, ROW, type Scene } from "./paint";
import { objectName } from "./words";
import "../timeline/timeline.css";
import "./objects.css";

type ObjectLabelsProps = { scene: Scene; cursor: number; id: string; onChoose(row: number): void };

/** The classes and their objects, beside the lives. */
export function ObjectLabels({ scene: { answer, sight }, cursor, id, onChoose }: ObjectLabelsProps) {
  const tracks = [...answer.classes, ...answer.tracks].sort((a, b) => a.row - b.row);
  return tracks.map((track) => {
    const group = "alive" in track ? track : null;
    const label = "alive" in track ? track.name.text : objectName(track.facts);
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the keyboard.
      <div
        key={track.row}
        id={`${id}-${track.row}`}
        role="treeitem"
        aria-label={"alive" in track ? undefined : `${label} ${track.facts.lane}`}
        aria-level={group ? 1 : 2}
        aria-expanded={group?.open}
        aria-selected={track.lit}
        title={label}
        data-kind={group ? "group" : "object"}
        className={classes("track-label", track.row === cursor && "cursor")}
        style={{ top: track.row * ROW - sight.top, height: ROW }}
        onClick={() => onChoose(track.row)}
      >
        {"alive" in track ? (
          <div>
            <Icon name={track.open ? "down" : "right"} />
            <span className="clip">{track.name.brief}</span> <span className="number">{count(track.objects)}</span>
          </div>
        ) : (
          <div>
            #{track.facts.ordinal} <span className="clip muted">{track.facts.lane}</span>
          </div>
        )}
      </div>
    );
  });
}

export function ObjectTooltip({ scene, spot }: { scene: Scene; spot: Spot }) {
  const { answer, viewport } = scene;
  const row = Math.floor(spot.y / ROW);
  const group = answer.classes.find((track) => track.row === row);
  const track = answer.tracks.find((other) => other.row === row);
  if (group) {
    const column = Math.floor(((spot.time - viewport.start) * viewport.width) / (viewport.end - viewport.start));
    return (
      <>
        <strong>{group.name.text}</strong>
        <div>
          {count(group.alive[column] ?? 0)} of {plural(group.objects, "object")} alive
        </div>
      </>
    );
  }
  if (track === undefined) return null;
  const { facts } = track;
  const box = boxAt(scene, track, spot.x);
  return (
    <>
      <strong>{objectName(facts)}</strong> <span className="muted">at {facts.address}</span>
      {box && (
        <div>
          {box.blocked ? "Blocked in" : "In"} {answer.looks[box.look]?.name.brief}
        </div>
      )}
      <div>
        {duration(facts.end - facts.start)} from its {facts.constructed ? "constructor" : "first call"} to its{" "}
        {facts.destroyed ? "destructor" : "last call"}
      </div>
      <div>
        {plural(facts.calls, "call")}: {duration(facts.busyNanos)} busy, {duration(facts.idleNanos)} idle
        {facts.blockedNanos > 0 && `, ${duration(facts.blockedNanos)} of it blocked`}
      </div>
    </>
  );
}
