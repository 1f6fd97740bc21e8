import type { Name } from "../../api/generated";
import { functionColour, useIsDark } from "../../ui/colours";

/** A function's colour in the timeline and the flame graph. */
export function Swatch({ name }: { name: Name }) {
  return <span className="swatch" style={{ background: functionColour(name.brief, useIsDark()) }} />;
}
