/** Charts as office programs draw them. Their labels stand in rows and columns, between lines that cross. */
import { type Random, times } from "./random.ts";
import { label, name } from "./wording.ts";

const COLOURS = ["#4472c4", "#ed7d31", "#a5a5a5", "#ffc000"];
const PLOT = { left: 130, top: 20, right: 560, bottom: 200 };

const box = (x: number, y: number, width: number, height: number, series: number): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${COLOURS[series]}"/>`;

const caption = (x: number, y: number, text: string | number, anchor = "middle"): string =>
  `<text x="${x}" y="${y + 4}" text-anchor="${anchor}">${text}</text>`;

/** One list of percentages for each category, with one in it for each series. */
type Data = number[][];

function columns(random: Random, data: Data, stacked: boolean): string[] {
  const [pitch, unit] = [(PLOT.right - PLOT.left) / data.length, (PLOT.bottom - PLOT.top) / 100];
  const [gridded, labelled] = [random.chance(0.7), random.chance(0.8)];
  const axis = times(6, (tick) => {
    const y = PLOT.bottom - tick * 20 * unit;
    const line = gridded || !tick ? `<path d="M${PLOT.left} ${y}H${PLOT.right}" stroke="#bbb"/>` : "";
    return line + caption(PLOT.left - 6, y, tick * 20, "end");
  });
  const bars = data.flatMap((values, category) => {
    const width = (0.7 * pitch) / (stacked ? 1 : values.length);
    let foot = PLOT.bottom;
    return values.map((value, series) => {
      const x = PLOT.left + (category + 0.15) * pitch + (stacked ? 0 : series * width);
      const top = foot - value * unit;
      if (stacked) foot = top;
      const figure = caption(x + width / 2, stacked ? top + (value * unit) / 2 : top - 8, value);
      return box(x, top, width, value * unit, series) + (labelled ? figure : "");
    });
  });
  const years = data.map((_, index) => caption(PLOT.left + (index + 0.5) * pitch, PLOT.bottom + 12, 2015 + index));
  return [...axis, ...bars, ...years];
}

function bars(random: Random, data: Data, stacked: boolean): string[] {
  const [pitch, unit] = [(PLOT.bottom - PLOT.top) / data.length, (PLOT.right - PLOT.left) / 100];
  const [gridded, scaled] = [random.chance(0.5), random.chance(0.6)];
  const axis = times(scaled ? 6 : 0, (tick) => {
    const x = PLOT.left + tick * 20 * unit;
    const line = gridded || !tick ? `<path d="M${x} ${PLOT.top}V${PLOT.bottom}" stroke="#bbb"/>` : "";
    return line + caption(x, PLOT.bottom + 12, `${tick * 20}%`);
  });
  const rows = data.flatMap((values, category) => {
    const y = PLOT.top + (category + 0.5) * pitch;
    let x = PLOT.left;
    const parts = values.slice(0, stacked ? undefined : 1).map((value, series) => {
      const width = value * unit;
      x += width;
      const figure = stacked ? caption(x - width / 2, y, `${value}%`) : caption(x + 4, y, `${value}%`, "start");
      return box(x - width, y - 0.3 * pitch, width, 0.6 * pitch, series) + figure;
    });
    return [caption(PLOT.left - 6, y, label(random), "end"), ...parts];
  });
  return [...axis, ...rows];
}

export function chart(random: Random): string {
  const [seriesCount, stacked] = [random.integer(1, 4), random.chance(0.5)];
  const most = stacked ? Math.floor(100 / seriesCount) : 90;
  const data = times(random.integer(3, 7), () => times(seriesCount, () => random.integer(10, most)));
  const legend = times(
    seriesCount > 1 ? seriesCount : 0,
    (series) => box(180 + series * 90, 228, 8, 8, series) + caption(192 + series * 90, 232, name(random), "start"),
  );
  const plot = random.pick([columns, bars])(random, data, stacked);
  const border = random.pick(["none", "1px solid #ccc"]);
  return `<svg width="600" height="250" style="font-size: 11px; border: ${border}">${[...plot, ...legend].join("")}</svg>`;
}
