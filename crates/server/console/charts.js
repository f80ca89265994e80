// The recent history of the queues that have been on the screen, and its small charts.

import { h, svg } from "./dom.js";
import { number, text } from "./format.js";

/** @import { Row } from "./types.js" */
/** @typedef {{at: number, depth: number, puts: number, gets: number, in?: number, out?: number}} Sample */

const MAX_SAMPLES = 60;
const MAX_QUEUES = 500;
/** Samples closer than this would make rates jump. */
const MIN_INTERVAL_MS = 1000;
export const COUNTERS = { puts: "enqcount", gets: "deqcount" };

/** The queue that was seen longest ago is first. @type {Map<string, Sample[]>} */
const histories = new Map();

/** Adds a queue's status to its history, and returns that. @param {Row} status */
export function record(status) {
  const [name, at] = [text(status.queue), performance.now()];
  const history = histories.get(name) ?? [];
  const last = history.at(-1);
  if (typeof status.curdepth === "number" && (!last || at - last.at >= MIN_INTERVAL_MS)) {
    const [puts, gets] = [Number(status[COUNTERS.puts]), Number(status[COUNTERS.gets])];
    // A counter falls when it wraps, or its queue is cleared.
    const since = (/** @type {number} */ rise) => (last && rise >= 0 ? (1000 * rise) / (at - last.at) : undefined);
    history.push({
      at,
      depth: status.curdepth,
      puts,
      gets,
      in: last && since(puts - last.puts),
      out: last && since(gets - last.gets),
    });
  }
  histories.delete(name);
  histories.set(name, history.slice(-MAX_SAMPLES));
  if (histories.size > MAX_QUEUES) histories.delete(histories.keys().next().value ?? "");
  return history;
}

/** @param {Sample[]} history @param {"depth" | "in" | "out"} measure */
export function chart(history, measure) {
  const values = history.flatMap((sample) => sample[measure] ?? []);
  const top = Math.max(...values, 0);
  const [first = 0] = values;
  const points = (values.length < 2 ? [first, first] : values).map(
    (value, index, all) =>
      `${((100 * index) / (all.length - 1)).toFixed(1)},${(29 - (26 * value) / (top || 1)).toFixed(1)}`,
  );
  const label = `Recent peak: ${number(Math.round(top))}`;
  return svg(
    "svg",
    { class: `chart ${top ? measure : "flat"}`, viewBox: "0 0 100 30", preserveAspectRatio: "none", role: "img" },
    svg("title", {}, label),
    svg("polygon", { points: `0,30 ${points.join(" ")} 100,30` }),
    svg("polyline", { points: points.join(" ") }),
  );
}

/** How full a queue is. @param {Row} queue */
export function gauge(queue) {
  const [value, max] = [Number(queue.curdepth), Number(queue.maxdepth)];
  return h("meter", {
    value,
    max,
    low: 0.6 * max,
    high: 0.9 * max,
    optimum: 0,
    title: `${number(value)} of ${number(max)}`,
  });
}
