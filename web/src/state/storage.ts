// Browsers throw when storage is switched off or full. The explorer then works, but forgets.

export function recall(key: string, area: "localStorage" | "sessionStorage" = "localStorage"): string | null {
  try {
    return window[area].getItem(`optweave.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string, area: "localStorage" | "sessionStorage" = "localStorage") {
  try {
    window[area].setItem(`optweave.${key}`, value);
  } catch {}
}
