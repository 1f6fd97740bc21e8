import { create } from "zustand";
import { explain } from "../api/client";

export const useNotice = create<{ text: string | null }>(() => ({ text: null }));

/** Shows one line under the top bar until it is dismissed or replaced. */
export const notify = (text: string | null) => useNotice.setState({ text });

/** For the `catch` of an `ask`. */
export const notifyFailure = (error: unknown) => notify(explain(error));
