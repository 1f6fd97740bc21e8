type ChoiceProps<T extends string> = {
  label: string;
  value: T | null;
  words: Record<T, string>;
  onChange(value: T | null): void;
};

/** Picks one of some values, or any. */
export function Choice<T extends string>({ label, value, words, onChange }: ChoiceProps<T>) {
  return (
    <select aria-label={label} value={value ?? ""} onChange={(event) => onChange((event.target.value as T) || null)}>
      <option value="">Any {label.toLowerCase()}</option>
      {Object.entries<string>(words).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
