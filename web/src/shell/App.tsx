import { useEffect } from "react";
import { Dock } from "../dock/Dock";
import { Rehearsal } from "../dock/Rehearsal";
import { ViewFrame } from "../dock/ViewFrame";
import { showDialog, useDialog } from "../state/dialog";
import { poppedView } from "../state/popOut";
import { useModule } from "../state/selection";
import { TrialDialog } from "../views/advice/TrialDialog";
import { NoteOverlays } from "../views/notes/NoteOverlays";
import { viewById } from "../views/registry";
import { Analysis } from "./Analysis";
import { Banners } from "./Banners";
import icon from "./icon.svg";
import { KeysDialog } from "./KeysDialog";
import { ModulePicker } from "./ModulePicker";
import { Palette } from "./Palette";
import { PopOutBar, TopBar } from "./TopBar";
import { WholeNameDialog } from "./WholeNameDialog";
import "./shell.css";

export function App() {
  const popped = poppedView === null ? undefined : viewById(poppedView);
  return (
    <div className="app">
      {/* Inlined by the build: a browser fetches the icon again whenever the address changes. */}
      <link rel="icon" href={icon} />
      <Title view={popped?.title} />
      {popped ? <PopOutBar view={popped.id} /> : <TopBar />}
      <Banners />
      <NoteOverlays />
      <main>
        {popped ? <ViewFrame view={popped} visible /> : <Dock />}
        <Rehearsal />
        <Analysis />
      </main>
      <Dialogs />
    </div>
  );
}

function Title({ view }: { view: string | undefined }) {
  const module = useModule();
  useEffect(() => {
    document.title = [view, module, "Optweave"].filter(Boolean).join(" · ");
  }, [view, module]);
  return null;
}

function Dialogs() {
  const dialog = useDialog((state) => state.dialog);
  const close = () => showDialog(null);
  switch (dialog?.kind) {
    case "palette":
      return <Palette onClose={close} />;
    case "modules":
      return <ModulePicker onClose={close} />;
    case "keys":
      return <KeysDialog onClose={close} />;
    case "name":
      return <WholeNameDialog focus={dialog.focus} onClose={close} />;
    case "trial":
      return <TrialDialog target={dialog.target} onClose={close} />;
    case undefined:
      return null;
  }
}
