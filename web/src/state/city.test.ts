import { expect, test } from "vitest";
import { formatCity, parseCity } from "./city";

test("the city's settings keep the characters that part them", () => {
  const settings = { ...parseCity(), colour: "change:self:cpu/event=0x3c,umask=1/", folder: "100%2C, height:x/" };
  expect(parseCity(formatCity(settings))).toEqual(settings);
  expect(formatCity(parseCity("no such:thing,%,form"))).toBe("");
});
