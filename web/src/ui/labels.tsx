import type { Focus, Name, Place } from "../api/generated";
import { showDialog } from "../state/dialog";
import { baseName, count } from "./format";

const TAIL = 14;

/** Text that loses its middle when it does not fit. */
export function Elided({ text, title = text, tail = TAIL }: { text: string; title?: string; tail?: number }) {
  if (text.length <= 2 * tail) {
    return (
      <span className="elided short" title={title}>
        {text}
      </span>
    );
  }
  return (
    <span className="elided" title={title}>
      <span>{text.slice(0, text.length - tail)}</span>
      {text.slice(text.length - tail)}
    </span>
  );
}

type NameProps = { name: Name; focus?: Focus | null };

/** A function's brief name, and as much of its parameters as fits. It can be seen whole if `focus` says what it names. */
export function NameLabel({ name, focus }: NameProps) {
  const { text, brief } = name;
  return (
    <>
      <span className="name" title={text}>
        <Elided text={brief} title={text} />
        {text.startsWith(`${brief}(`) && <span className="parameters clip">{text.slice(brief.length)}</span>}
      </span>
      <WholeNameButton name={name} focus={focus} />
    </>
  );
}

/** Appears only beside a name that the server shortened. */
export function WholeNameButton({ name, focus }: NameProps) {
  if (!focus || name.length <= name.text.length) return null;
  return (
    <button
      type="button"
      className="badge whole-name"
      aria-label="whole name"
      tabIndex={-1}
      title={`Show all ${count(name.length)} characters`}
      onClick={() => showDialog({ kind: "name", focus })}
    >
      …
    </button>
  );
}

export function PlaceLabel({ place }: { place: Place | null }) {
  return (
    place && (
      <span className="place" title={`${place.file}:${place.line}`}>
        <span className="clip">{baseName(place.file)}</span>:{place.line}
      </span>
    )
  );
}

/** What a machine loop's instructions show. */
export function Verdict({ vectorized, vectorBits }: { vectorized: boolean; vectorBits: number }) {
  if (!vectorized) return <span className="badge">scalar</span>;
  const width = vectorBits < 0 ? "scalable" : `${vectorBits}-bit`;
  return (
    <span className="badge vector" title="Vectorized, judged from the loop's instructions">
      {vectorBits === 0 ? "vector" : `${width} vector`}
    </span>
  );
}
