import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";

export type Choice = { content: ReactNode; disabled?: boolean; choose(): void };

type PickerProps = {
  label: string;
  text: string;
  onText(text: string): void;
  choices: Choice[];
  /** The choices are still those of earlier text, so Enter waits for the new ones. */
  pending?: boolean;
  /** Under the list: why it is empty or cut short. */
  footer?: ReactNode;
  onClose(): void;
};

/** A search field over a short list, for the palette and for choosing a module or a file. */
export function Picker({ label, text, onText, choices, pending = false, footer, onClose }: PickerProps) {
  const id = useId();
  const [wanted, setWanted] = useState(0);
  const [entered, setEntered] = useState(false);
  const cursor = Math.min(wanted, choices.length - 1);
  const choose = (choice: Choice | undefined) => {
    if (choice === undefined || choice.disabled) return;
    onClose();
    choice.choose();
  };

  useEffect(() => {
    if (!entered || pending) return;
    setEntered(false);
    choose(choices[cursor]);
  });
  useEffect(() => {
    document.getElementById(`${id}-${cursor}`)?.scrollIntoView({ block: "nearest" });
  }, [id, cursor]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter") setEntered(true);
    else if (event.key === "ArrowDown") setWanted((cursor + 1) % Math.max(1, choices.length));
    else if (event.key === "ArrowUp") setWanted(cursor > 0 ? cursor - 1 : Math.max(0, choices.length - 1));
    else return;
    event.preventDefault();
  };

  return (
    <Dialog label={label} onClose={onClose}>
      <label className="picker-field">
        <Icon name="search" />
        <input
          role="combobox"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={`${id}-${cursor}`}
          aria-label={label}
          placeholder={label}
          spellCheck={false}
          value={text}
          onChange={(event) => {
            onText(event.target.value);
            setWanted(0);
          }}
          onKeyDown={onKeyDown}
        />
      </label>
      <div id={id} className="picker-list" role="listbox" aria-label="Matches" aria-busy={pending}>
        {choices.map((choice, i) => (
          <button
            key={i}
            id={`${id}-${i}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={i === cursor}
            aria-disabled={choice.disabled}
            onClick={() => choose(choice)}
          >
            {choice.content}
          </button>
        ))}
      </div>
      {footer && <div className="picker-footer">{footer}</div>}
    </Dialog>
  );
}

/** Whether every word of the search occurs in the text, in any case. */
export const matches = (search: string, text: string) =>
  search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));
