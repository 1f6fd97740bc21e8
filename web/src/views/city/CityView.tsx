import { useMemo } from "react";
import type { CityAnswer } from "../../api/generated";
import { floatsOf } from "../../api/packed";
import { useQuery } from "../../api/useQuery";
import { useCompared } from "../../state/compared";
import { useScope } from "../../state/selection";
import { Empty, Strip } from "../../ui/controls";
import type { ViewDefinition } from "../registry";
import { CityMap } from "./CityMap";
import { useColumns } from "./useCity";
import "./city.css";

export const cityView: ViewDefinition = {
  id: "city",
  title: "City",
  purpose: "The whole program: folders as islands, files as cities, functions as buildings",
  component: CityView,
  needs: "program",
  keys: [
    ["← → ↑ ↓", "Move; with Shift, turn and tilt"],
    ["+ - 0", "Zoom in, out, to fit"],
    ["n p", "Next or previous match, or building by its colour"],
    ["f", "Fly to the selection"],
    ["t", "Switch between city and treemap"],
  ],
};

function CityView() {
  const { answer } = useQuery("city", { subject: useScope().subject, compared: useCompared() });
  if (answer === undefined) return null;
  return (
    <>
      {answer.notice !== null && <Strip tone="info">{answer.notice}</Strip>}
      {answer.names.length > 0 ? (
        <City city={answer} />
      ) : (
        <Empty title="No functions">This program defines none that could be read.</Empty>
      )}
    </>
  );
}

function City({ city }: { city: CityAnswer }) {
  const plan = useMemo(() => ({ ...city, fileOf: floatsOf(city.fileOf), lines: floatsOf(city.lines) }), [city]);
  const columns = useColumns(city);
  return columns && <CityMap city={city} plan={plan} columns={columns} />;
}
