import { useConnection } from "../api/client";
import { notify, useNotice } from "../state/notice";
import { reloadFiles, useWorkspace } from "../state/workspace";
import { IconButton, Strip } from "../ui/controls";
import { baseName, plural } from "../ui/format";

export function Banners() {
  const notice = useNotice((state) => state.text);
  return (
    <>
      <ConnectionBanner />
      {notice && (
        <Strip tone="info">
          {notice}
          <IconButton icon="close" label="Dismiss" onClick={() => notify(null)} />
        </Strip>
      )}
    </>
  );
}

function ConnectionBanner() {
  const trouble = useConnection((connection) => connection.trouble);
  const [first, ...others] = useWorkspace((state) => state.workspace?.changedFiles) ?? [];
  const waiting = useWorkspace((state) => state.waiting);
  if (trouble === "unreachable") {
    return (
      <Strip tone="error">
        The server is gone: Optweave has stopped, or the tunnel to it is down. What you see no longer updates. This page
        carries on when the server is back.
      </Strip>
    );
  }
  if (trouble === "unauthorized") {
    return (
      <Strip tone="error">This page has no valid token. Open the link that Optweave printed when it started.</Strip>
    );
  }
  if (trouble === null && first === undefined) return null;
  return (
    <Strip tone="warning">
      {first === undefined ? "A loaded file" : baseName(first)}
      {others.length > 0 && ` and ${plural(others.length, "other file")}`} changed on disk. Reload to see the new build;
      the selection and layout are kept.
      <button type="button" className="button" disabled={waiting} onClick={reloadFiles}>
        Reload
      </button>
    </Strip>
  );
}
