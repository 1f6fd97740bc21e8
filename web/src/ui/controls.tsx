import { type KeyboardEvent, memo, type ReactNode } from "react";
import { Icon, type IconName } from "./Icon";

/** The bar at the top of a view. */
export function Toolbar({ children }: { children: ReactNode }) {
  return <div className="toolbar">{children}</div>;
}

type IconButtonProps = { icon: IconName; label: string; pressed?: boolean; disabled?: boolean; onClick(): void };

export function IconButton({ icon, label, pressed, ...rest }: IconButtonProps) {
  return (
    <button type="button" className="icon-button" title={label} aria-label={label} aria-pressed={pressed} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

type SegmentedProps<T> = {
  label: string;
  value: T;
  options: [NoInfer<T>, string][];
  onChange(value: NoInfer<T>): void;
};

export function Segmented<T extends string>({ label, value, options, onChange }: SegmentedProps<T>) {
  return (
    <fieldset className="segmented" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

type SearchBoxProps = { label: string; value: string; onChange(value: string): void; onEnter?(): void };

/** `/` reaches it from anywhere in its view, and Down or Enter leads on to the view's list. */
export const SearchBox = memo(function SearchBox({ label, value, onChange, onEnter }: SearchBoxProps) {
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const leaves = event.key === "ArrowDown" || event.key === "Enter" || (event.key === "Escape" && value === "");
    if (!leaves) return;
    event.preventDefault();
    if (event.key === "Enter") onEnter?.();
    event.currentTarget.closest("[data-view]")?.querySelector<HTMLElement>("[data-main]")?.focus();
  };
  return (
    <label className="search-box">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
});

/** Says why there is nothing to show, and what would change that. */
export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty" role="status">
      <strong>{title}</strong>
      <div>{children}</div>
    </div>
  );
}

/** A message across the top of a view or of the page. */
export function Strip({ tone, children }: { tone: "info" | "warning" | "error"; children: ReactNode }) {
  return (
    <div className={`strip ${tone}`} role={tone === "error" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** A share between 0 and 1, beside the number that it repeats. */
export function Bar({ share }: { share: number }) {
  return (
    <span className="bar" aria-hidden="true">
      <span style={{ width: `${100 * Math.min(1, share || 0)}%` }} />
    </span>
  );
}
