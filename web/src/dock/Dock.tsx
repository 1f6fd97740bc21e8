import {
  type DockviewApi,
  DockviewReact,
  type IDockviewHeaderActionsProps,
  type IDockviewPanelHeaderProps,
  type IDockviewPanelProps,
} from "dockview-react";
import { useEffect, useState, useSyncExternalStore } from "react";
import { popOut } from "../state/popOut";
import { Empty, IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { viewById } from "../views/registry";
import { attachDock, toggleMaximized } from "./store";
import { ViewFrame } from "./ViewFrame";
import "dockview-react/dist/styles/dockview.css";
import "./dock.css";

const theme = { name: "optweave", className: "dock-theme" };
const components = { view: Panel };

export function Dock() {
  const [api, setApi] = useState<DockviewApi>();
  useEffect(() => api && attachDock(api), [api]);
  return (
    <DockviewReact
      theme={theme}
      components={components}
      defaultTabComponent={Tab}
      rightHeaderActionsComponent={PanelActions}
      watermarkComponent={NoViews}
      disableFloatingGroups
      onReady={(event) => setApi(event.api)}
    />
  );
}

function Panel({ api }: IDockviewPanelProps) {
  const visible = useSyncExternalStore(
    (changed) => {
      const listener = api.onDidVisibilityChange(changed);
      return () => listener.dispose();
    },
    () => api.isVisible,
  );
  const view = viewById(api.id);
  return view && <ViewFrame view={view} visible={visible} />;
}

/** A tab may hold no button. The keyboard closes a view with the View menu. */
function Tab({ api }: IDockviewPanelHeaderProps) {
  return (
    <div className="dv-default-tab">
      <span className="dv-default-tab-content">{api.title}</span>
      <span
        className="dv-default-tab-action"
        aria-hidden
        title={`Close ${api.title}`}
        onPointerDown={(event) => event.preventDefault()}
        onClick={(event) => {
          event.preventDefault();
          api.close();
        }}
      >
        <Icon name="close" />
      </span>
    </div>
  );
}

function PanelActions({ activePanel }: IDockviewHeaderActionsProps) {
  if (!activePanel) return null;
  const maximize = () => {
    activePanel.api.setActive();
    toggleMaximized();
  };
  return (
    <div className="panel-actions">
      <IconButton icon="popOut" label={`Pop out ${activePanel.title}`} onClick={() => popOut(activePanel.id)} />
      <IconButton icon="maximize" label={`Maximize or restore ${activePanel.title}`} onClick={maximize} />
    </div>
  );
}

function NoViews() {
  return <Empty title="All views are closed">Choose a preset in the top bar, or open a view from the View menu.</Empty>;
}
