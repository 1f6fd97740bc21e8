// Drawing a frame costs more than answering a query, so the answers to one click reach the views together.

/** An answer waits no longer than this for the others. */
const PATIENCE_MS = 100;

let awaited = 0;
let held: (() => void)[] = [];
let timer = 0;

function deliver() {
  clearTimeout(timer);
  const deliveries = held;
  held = [];
  for (const delivery of deliveries) delivery();
}

/** Notes a question. The returned function takes what shows its answer. */
export function expectAnswer(): (show: () => void) => void {
  let counted = true;
  const stopWaiting = () => {
    if (counted && --awaited === 0) deliver();
    counted = false;
  };
  awaited++;
  const slow = setTimeout(stopWaiting, PATIENCE_MS);
  return (show) => {
    clearTimeout(slow);
    if (held.push(show) === 1) timer = window.setTimeout(deliver, PATIENCE_MS);
    if (awaited === 0) deliver();
    stopWaiting();
  };
}

/** Resolves once the frame that is being made is on the screen. A hidden page draws none. */
export const afterFrame = () =>
  new Promise<void>((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)));
    setTimeout(resolve, PATIENCE_MS);
  });
