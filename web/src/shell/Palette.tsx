import { useState } from "react";
import type { SearchHit } from "../api/generated";
import { useQuery } from "../api/useQuery";
import { useMeets } from "../state/needs";
import { useSubject } from "../state/program";
import { select, useModule } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { Elided, NameLabel } from "../ui/labels";
import { type Choice, matches, Picker } from "../ui/Picker";
import { type Command, commands } from "./commands";

const kindNames: Partial<Record<SearchHit["kind"], string>> = { callee: "inlined" };

export function Palette({ onClose }: { onClose(): void }) {
  const [text, setText] = useState("");
  const module = useModule();
  const analysed = useWorkspace((state) => state.analysed === module);
  const commandsOnly = text.startsWith(">");
  const words = text.replace(/^>/, "").trim();
  const asks = words !== "" && !commandsOnly;
  const subject = useSubject();
  const isSource = useMeets()("program") && module === "";
  const inCode = useQuery("search", asks && analysed ? { module, text: words } : null);
  const inSource = useQuery("program-search", asks && isSource ? { subject, text: words } : null);
  const search = isSource ? inSource : inCode;

  const hits = (search.answer?.hits ?? []).map(hitChoice);
  const found = commands().filter((command) => matches(words, command.title));
  const choices = [...hits, ...found.map(commandChoice)];
  // A command that is named in whole words goes first; "main" must still lead to the function.
  const named = found.some(({ title }) =>
    ` ${title.replace(":", "")} `.toLowerCase().includes(` ${words.toLowerCase()} `),
  );
  const nothing = choices.length === 0 && !search.pending && "Nothing matches. Try a name, FILE:LINE or 0xADDRESS.";
  return (
    <Picker
      label="Find a function, file, FILE:LINE, loop, 0xADDRESS or >command"
      text={text}
      onText={setText}
      choices={named ? [...choices.slice(hits.length), ...hits] : choices}
      pending={search.pending}
      footer={search.error ?? nothing}
      onClose={onClose}
    />
  );
}

const hitChoice = ({ kind, name, detail, focus }: SearchHit): Choice => ({
  choose: () => select({ focus }),
  content: (
    <>
      <span className="palette-kind">{kindNames[kind] ?? kind}</span>
      <span className="grow mono">
        {kind === "function" || kind === "callee" ? <NameLabel name={name} /> : <Elided text={name.text} />}
      </span>
      <span className="palette-detail muted">
        <Elided text={detail} />
      </span>
    </>
  ),
});

const commandChoice = ({ title, hint, keys, run }: Command): Choice => ({
  choose: () => setTimeout(run), // The dialog first has to give the focus back to the view.
  content: (
    <>
      <span className="palette-kind">command</span>
      <span className="grow">
        {title} <span className="muted clip">{hint}</span>
      </span>
      {keys && <kbd>{keys[0]}</kbd>}
    </>
  ),
});
