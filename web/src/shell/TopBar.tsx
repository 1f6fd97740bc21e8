import { useQuery } from "../api/useQuery";
import { parseLayout, viewsOf } from "../dock/layout";
import { presets, transformedPreset } from "../dock/presets";
import { arrange, closeView, openView, useLayout } from "../dock/store";
import { showDialog } from "../state/dialog";
import { useMeets } from "../state/needs";
import { putBack } from "../state/popOut";
import { useModule, useScope } from "../state/selection";
import { themes, useSettings } from "../state/settings";
import { useWorkspace } from "../state/workspace";
import { IconButton, Segmented } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { Elided } from "../ui/labels";
import { Menu } from "../ui/Menu";
import { views } from "../views/registry";
import { Breadcrumb } from "./Breadcrumb";
import icon from "./icon.svg";
import { ScopeChips } from "./ScopeChips";

export function TopBar() {
  return (
    <header className="top-bar">
      <img src={icon} alt="Optweave" width={18} height={18} />
      <IconButton icon="back" label="Back" onClick={() => history.back()} />
      <IconButton icon="forward" label="Forward" onClick={() => history.forward()} />
      <ModuleButton />
      <Breadcrumb />
      <ScopeChips />
      <button type="button" className="button find-button" onClick={() => showDialog({ kind: "palette" })}>
        <Icon name="search" /> Find <kbd>Ctrl K</kbd>
      </button>
      <LayoutControls />
      <ThemeMenu />
      <IconButton icon="help" label="List the keys" onClick={() => showDialog({ kind: "keys" })} />
    </header>
  );
}

export function PopOutBar({ view }: { view: string }) {
  return (
    <header className="top-bar">
      <ModuleButton />
      <Breadcrumb />
      <ScopeChips />
      <button type="button" className="button" onClick={() => putBack(view)}>
        Put back
      </button>
    </header>
  );
}

function ModuleButton() {
  const module = useModule();
  const { subject } = useScope();
  const several = useMeets()("two");
  const names = new Set([several || module === "" ? subject : "", module].filter(Boolean));
  return (
    <button type="button" className="quiet-button module-button" onClick={() => showDialog({ kind: "modules" })}>
      <Elided text={[...names].join(" · ")} title="Switch module" />
      <Icon name="down" />
    </button>
  );
}

/** With more than this, the presets for code alone move into a menu, all but two. */
const MOST_PRESETS = 9;
const ALWAYS_SHOWN = ["Code", "Advice"];

const viewsIn = (layout: string) => viewsOf(parseLayout(layout)).sort();

function LayoutControls() {
  const open = viewsIn(useLayout((state) => state.layout));
  const current = presets.find(({ layout }) => viewsIn(layout).join() === open.join());
  const module = useWorkspace((state) => state.analysed);
  const transformed = useQuery("transformed-offer", module === null ? null : { module }).answer?.exists;
  const meets = useMeets();
  const offered = presets.filter((preset) => meets(preset.needs) && (preset !== transformedPreset || transformed));
  const crowded = offered.length > MOST_PRESETS;
  const tucked = crowded
    ? offered.filter(({ title, needs }) => needs === undefined && !ALWAYS_SHOWN.includes(title))
    : [];
  const items = views
    .filter(({ id, needs }) => meets(needs) || open.includes(id))
    .map(({ id, title, purpose }) => ({
      title,
      hint: purpose,
      checked: open.includes(id),
      choose: () => (open.includes(id) ? closeView(id) : openView(id)),
    }));
  return (
    <>
      <Segmented
        label="Presets"
        value={current?.layout ?? ""}
        options={offered.filter((preset) => !tucked.includes(preset)).map(({ layout, title }) => [layout, title])}
        onChange={arrange}
      />
      {crowded && (
        <Menu
          label="More presets"
          kind="radio"
          items={tucked.map((preset) => ({
            title: preset.title,
            hint: preset.purpose,
            checked: preset === current,
            choose: () => arrange(preset.layout),
          }))}
        >
          More <Icon name="down" />
        </Menu>
      )}
      <Menu label="View" kind="checkbox" items={items}>
        View <Icon name="down" />
      </Menu>
    </>
  );
}

function ThemeMenu() {
  const current = useSettings((settings) => settings.theme);
  const items = themes.map((theme) => ({
    title: theme.replace(/^./, (first) => first.toUpperCase()),
    checked: theme === current,
    choose: () => useSettings.setState({ theme }),
  }));
  return (
    <Menu label="Theme" kind="radio" items={items}>
      <Icon name="theme" />
    </Menu>
  );
}
