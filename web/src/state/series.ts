import { create } from "zustand";

/** The key of the series of values per rank that views show. With null, or one that it lacks, a subject shows its first. */
const useSeriesStore = create<{ key: string | null }>(() => ({ key: null }));

export const useChosenSeries = () => useSeriesStore((state) => state.key);
export const chooseSeries = (key: string | null) => useSeriesStore.setState({ key });
