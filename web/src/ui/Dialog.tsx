import { type ReactNode, useLayoutEffect, useRef } from "react";

type DialogProps = { label: string; onClose(): void; children: ReactNode };

/** A modal box, open while it is rendered. Escape and a click outside close it, and the focus goes back. */
export function Dialog({ label, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className="dialog"
      aria-label={label}
      onCancel={onClose}
      onPointerDown={(event) => event.target === ref.current && onClose()}
    >
      {children}
    </dialog>
  );
}
