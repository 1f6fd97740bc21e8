import { IconButton } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { views } from "../views/registry";
import { commands } from "./commands";

const listKeys: [string, string][] = [
  ["↑ ↓ PgUp PgDn Home End", "Move the cursor"],
  ["Enter", "Select what is under the cursor"],
];

export function KeysDialog({ onClose }: { onClose(): void }) {
  const global = commands().flatMap(({ keys, title }): [string, string][] => (keys?.[0] ? [[keys[0], title]] : []));
  return (
    <Dialog label="Keys" onClose={onClose}>
      <header className="dialog-title">
        <h2>Keys</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      <div className="keys">
        <KeyGroup title="Everywhere" keys={global} />
        <KeyGroup title="In every list" keys={listKeys} />
        {views.map(({ id, title, keys }) => keys && <KeyGroup key={id} title={title} keys={keys} />)}
      </div>
    </Dialog>
  );
}

function KeyGroup({ title, keys }: { title: string; keys: [string, string][] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {keys.map(([key, action]) => (
          <div key={key}>
            <dt>{action}</dt>
            <dd>
              <kbd>{key}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
