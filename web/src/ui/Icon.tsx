import { memo } from "react";

const paths = {
  back: "M13 8H3m4.5-4.5L3 8l4.5 4.5",
  forward: "M3 8h10M8.5 3.5 13 8l-4.5 4.5",
  up: "m4 10 4-4 4 4",
  down: "m4 6 4 4 4-4",
  right: "m6 4 4 4-4 4",
  left: "m10 4-4 4 4 4",
  plus: "M4 8h8M8 4v8",
  minus: "M4 8h8",
  target: "M12 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0ZM8 2v3.5m0 5V14M2 8h3.5m5 0H14",
  close: "m4 4 8 8m0-8-8 8",
  check: "m3.5 8.5 3 3 6-7",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0Zm-1.2 3.3 3.2 3.2",
  filter: "M2.5 3.5h11L9.5 8.5v4l-3 1v-5Z",
  popOut: "M7 3.5H3.5v9h9V9M9.5 3H13v3.5M13 3 8 8",
  maximize: "M3.5 6.5v-3h3m3 0h3v3m0 3v3h-3m-3 0h-3v-3",
  theme: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11Zm0 0v11m2-10.5v10m2-8.5v7",
  help: "M5.7 6a2.3 2.3 0 1 1 3.5 2C8.4 8.5 8 8.9 8 10m0 2.4v.1",
  note: "M3.5 3h9a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H8l-3 2.5V11H3.5a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM8 5v4M6 7h4",
  rename: "M2.5 3h5.5l5.5 5.5-5 5L2.5 8ZM5.5 6h.1",
  edit: "m3 13 .7-3L11 2.7 13.3 5 6 12.3Zm6.5-8.8 2.3 2.3",
  delete: "M3 4.5h10m-7 0v-2h4v2m-5.5 0 .5 9h6l.5-9",
  attach: "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm0-2v4m0 5v4M1.5 8h4m5 0h4",
  swap: "M5.5 13V3M3 5.5 5.5 3 8 5.5M10.5 3v10M8 10.5l2.5 2.5 2.5-2.5",
  play: "M5 3v10l8-5Z",
  pause: "M5.5 3.5v9m5-9v9",
  rows: "M3 3.5h10M3 7.5h10M3 10.5h10M3 12.8h10",
  loop: "M12.8 9.3A5 5 0 1 1 12 5m.5-2.5v3h-3",
};

export type IconName = keyof typeof paths;

export const Icon = memo(function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
});
