import { type FocusEvent, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Icon } from "./Icon";

export type MenuItem = { title: string; hint?: string; checked: boolean; choose(): void };

type MenuProps = { label: string; kind: "checkbox" | "radio"; items: MenuItem[]; children: ReactNode };

/** A button that drops a list of switches, aligned with its right edge. */
export function Menu({ label, kind, items, children }: MenuProps) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (open) menu.current?.querySelector("button")?.focus();
  }, [open]);

  const close = () => {
    setOpen(false);
    button.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const all = [...event.currentTarget.querySelectorAll("button")];
    const at = all.indexOf(event.target as HTMLButtonElement);
    if (event.key === "Escape") close();
    else if (event.key === "ArrowDown") all.at((at + 1) % all.length)?.focus();
    else if (event.key === "ArrowUp") all.at(at - 1)?.focus();
    else return;
    event.preventDefault();
  };
  const onBlur = ({ relatedTarget, currentTarget }: FocusEvent) => {
    if (!currentTarget.parentElement?.contains(relatedTarget)) setOpen(false);
  };

  return (
    <div className="menu-anchor">
      <button
        ref={button}
        type="button"
        className="quiet-button"
        aria-label={label}
        title={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {children}
      </button>
      {open && (
        <div ref={menu} className="menu" role="menu" aria-label={label} onKeyDown={onKeyDown} onBlur={onBlur}>
          {items.map(({ title, hint, checked, choose }) => (
            <button
              key={title}
              type="button"
              tabIndex={-1}
              {...{ role: `menuitem${kind}`, "aria-checked": checked }}
              onMouseDown={(event) => event.preventDefault()} // Safari would take the focus out of the menu.
              onClick={() => {
                close();
                choose();
              }}
            >
              <Icon name="check" />
              <span>{title}</span>
              {hint && <span className="muted">{hint}</span>}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
