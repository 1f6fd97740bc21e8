import { themeColour } from "../../ui/colours";

export type Key = { title: string; ends: [low: string, high: string] | null };

const MARGIN = 10;
const KEY_HEIGHT = 34;
const RAMP_WIDTH = 200;

/** Downloads the tiles with their captions and the legend. */
export function savePng(tiles: HTMLCanvasElement, columns: number, captions: string[], { title, ends }: Key) {
  const { clientWidth: width, clientHeight: height } = tiles;
  const page = Object.assign(document.createElement("canvas"), {
    width: width * devicePixelRatio,
    height: (height + KEY_HEIGHT) * devicePixelRatio,
  });
  const pen = page.getContext("2d");
  if (pen === null) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = themeColour("--bg");
  pen.fillRect(0, 0, width, height + KEY_HEIGHT);
  pen.drawImage(tiles, 0, 0, width, height);

  pen.font = `12px ${themeColour("--sans")}`;
  pen.textBaseline = "middle";
  pen.fillStyle = themeColour("--text");
  const rowHeight = height / Math.ceil(captions.length / columns);
  for (const [i, caption] of captions.entries()) {
    pen.fillText(
      caption,
      ((i % columns) * width) / columns + MARGIN,
      Math.floor(i / columns) * rowHeight + 1.5 * MARGIN,
    );
  }
  const middle = height + KEY_HEIGHT / 2;
  const before = ends ? `${title}    ${ends[0]}` : title;
  pen.fillText(before, MARGIN, middle);
  if (ends) {
    const left = 2 * MARGIN + pen.measureText(before).width;
    pen.fillText(ends[1], left + RAMP_WIDTH + MARGIN, middle);
    const ramp = pen.createLinearGradient(left, 0, left + RAMP_WIDTH, 0);
    for (const [i, stop] of ["low", "mid", "high"].entries()) ramp.addColorStop(i / 2, themeColour(`--heat-${stop}`));
    pen.fillStyle = ramp;
    pen.fillRect(left, middle - 5, RAMP_WIDTH, 10);
  }
  Object.assign(document.createElement("a"), { href: page.toDataURL("image/png"), download: "mesh.png" }).click();
}
