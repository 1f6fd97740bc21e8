import type { Badge } from "../api/generated";
import "./badges.css";

/** What the compiler did, in a word or two. */
export function LoopBadge({ badge }: { badge: Badge | null }) {
  return (
    badge && (
      <span className="badge" data-badge={badge.kind} title={badge.detail}>
        {badge.text}
      </span>
    )
  );
}
