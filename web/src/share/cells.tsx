import { heat, heatBadge } from "../ui/colours";
import { level, percent } from "../views/cost/measures";
import { profiled, report } from "./data";

/** A share on its colour. */
export function Share({ share }: { share: number }) {
  if (!profiled || share === 0) return null;
  const hot = level(share);
  return (
    <span {...heatBadge(hot)} title={`of all ${report.event}`}>
      {percent(share)}
    </span>
  );
}

/** A share with a bar, which the peak fills. */
export function ShareCell({ share, peak = 1 }: { share: number; peak?: number }) {
  if (share === 0) return <span className="cost-cell" />;
  return (
    <span className="cost-cell">
      <span>{percent(share)}</span>
      <span className="cost-bar">
        <span style={{ width: `${100 * Math.min(1, share / peak)}%`, background: heat(level(share)) }} />
      </span>
    </span>
  );
}
