import { useState } from "react";
import type { ModuleRow } from "../api/generated";
import { select, selectSubject, useModule } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { count } from "../ui/format";
import { Elided } from "../ui/labels";
import { matches, Picker } from "../ui/Picker";

const SHOWN = 200;

function roleOf({ role, neededBy }: ModuleRow): string {
  if (role === "library") return neededBy === null ? "library" : `needed by ${neededBy}`;
  return role === "member" ? "archive member" : "opened";
}

export function ModulePicker({ onClose }: { onClose(): void }) {
  const [text, setText] = useState("");
  const current = useModule();
  const modules = useWorkspace((state) => state.workspace?.modules) ?? [];
  const found = modules.filter(({ id, path }) => matches(text, `${id} ${path ?? ""}`));
  const subjects = useWorkspace((state) => state.workspace?.subjects) ?? [];
  const bare = subjects.filter(({ id, offers }) => !offers.includes("code") && matches(text, id));
  const moduleChoices = found.slice(0, SHOWN).map((module) => ({
    disabled: module.path === null,
    choose: () => module.id !== current && select({ module: module.id, focus: null }),
    content: (
      <>
        <span className="grow">
          <span className="mono">{module.id}</span>
          <span className="grow muted">{module.path && <Elided text={module.path} />}</span>
        </span>
        <span className="muted">
          {roleOf(module)}
          {subjects.length > 1 && module.subject !== module.id && `, in ${module.subject}`}
        </span>
        {module.path === null && <span className="badge">not found</span>}
        {module.loaded && <span className="badge">{module.id === current ? "shown" : "loaded"}</span>}
      </>
    ),
  }));
  const subjectChoices = bare.map(({ id }) => ({
    choose: () => selectSubject(id),
    content: <span className="grow mono">{id}</span>,
  }));
  const choices = [...subjectChoices, ...moduleChoices];
  const more = found.length > SHOWN && `${count(found.length - SHOWN)} more. Type to narrow the list.`;
  const footer = choices.length === 0 ? "No module matches." : more;
  return <Picker label="Switch module" text={text} onText={setText} {...{ choices, footer, onClose }} />;
}
