// The map of routes, each drawn from its sources to its partner.

import { fill, h, refresh, svg } from "./dom.js";
import { counted } from "./format.js";
import { keepFresh } from "./navigation.js";
import { operate } from "./object-form.js";
import { incoming, loadNetwork, outgoing } from "./routes.js";
import { badge, button, card, heading, nothing, pager, searchBox } from "./widgets.js";

/** @import { Page } from "./types.js" */
/** @import { Hop, Route } from "./routes.js" */

const [WIDTH, HEIGHT, ACROSS, DOWN] = [230, 48, 290, 56];
const MAX_IN_COLUMN = 5;
const PAGE = 25;
const STATES = { good: "Flowing", warn: "Attention", bad: "Stuck", idle: "Idle" };

/** @param {string} words @param {number} most */
const clipped = (words, most) => (words.length > most ? `${words.slice(0, most - 1)}…` : words);

/** @param {Hop} hop @param {number} x @param {number} y */
function box({ title, detail, tone, href }, x, y) {
  return svg(
    href ? "a" : "g",
    { class: `hop ${tone ?? ""}`, href, transform: `translate(${x} ${y - HEIGHT / 2})` },
    svg("title", {}, `${title}: ${detail}`),
    svg("rect", { width: WIDTH, height: HEIGHT, rx: 8 }),
    svg("text", { x: 12, y: 20, class: "name" }, clipped(title, 26)),
    svg("text", { x: 12, y: 37 }, clipped(detail, 34)),
  );
}

/** @param {number} x @param {number} from @param {number} to @param {string} tone */
function arrow(x, from, to, tone) {
  const [start, middle, end] = [x - ACROSS + WIDTH, x - (ACROSS - WIDTH) / 2, x - 7];
  return svg(
    "g",
    { class: `arrow ${tone}` },
    svg("path", { d: `M${start} ${from}C${middle} ${from} ${middle - 8} ${to} ${end} ${to}` }),
    svg("polygon", { points: `${end},${to - 4} ${x},${to} ${end},${to + 4}` }),
  );
}

/** @param {Hop[]} hops @param {string} wanted @returns {Hop[]} */
function shortened(hops, wanted) {
  if (hops.length <= MAX_IN_COLUMN) return hops;
  const rest = { title: `${hops.length - MAX_IN_COLUMN + 1} more`, detail: "search to see one" };
  return [
    ...hops
      .toSorted((one, other) => Number(mentions(other, wanted)) - Number(mentions(one, wanted)))
      .slice(0, MAX_IN_COLUMN - 1),
    rest,
  ];
}

/** @param {Hop} hop @param {string} wanted */
const mentions = (hop, wanted) => `${hop.title} ${hop.detail}`.toLowerCase().includes(wanted);

/** @param {Route} route @param {string} wanted */
function drawing(route, wanted) {
  const columns = route.columns.map((hops) => shortened(hops, wanted));
  const height = DOWN * Math.max(...columns.map((hops) => hops.length));
  const placed = columns.map((hops) =>
    hops.map((hop, row) => ({ hop, y: height / 2 + DOWN * (row - (hops.length - 1) / 2) })),
  );
  const parts = placed.flatMap((hops, column) =>
    hops.map(({ hop, y }, row) => {
      const before = placed[column - 1] ?? [];
      // Each channel has its own partner, while any other hop takes all that come before it.
      const from = before.length > 1 && hops.length > 1 ? before.slice(row, row + 1) : before;
      const tone = (/** @type {Hop} */ earlier) =>
        [hop.tone, earlier.tone].find((each) => each === "bad" || each === "good") ?? "";
      return [from.map((each) => arrow(column * ACROSS, each.y, y, tone(each.hop))), box(hop, column * ACROSS, y)];
    }),
  );
  return svg("svg", { class: "map", viewBox: `-2 0 ${3 * ACROSS + WIDTH + 4} ${height}` }, parts);
}

/** @param {Page} page */
export function showNetwork(page) {
  const [summary, search] = [h("span"), searchBox("Search queues, channels and partners", { oninput: () => show() })];
  const sides = [
    {
      title: "Outgoing",
      legend: ["Source", "Transmission queue", "Channel", "Partner"],
      find: outgoing,
      none: "No remote queue, transmission queue or sender channel",
    },
    {
      title: "Incoming",
      legend: ["Partner", "Channel", "Here"],
      find: incoming,
      none: "No receiver or requester channel",
    },
  ].map((side) => ({ ...side, element: h("div"), offset: 0, routes: /** @type {Route[]} */ ([]) }));
  /** @param {Route} route @param {string} wanted */
  function lane(route, wanted) {
    const { tone, words, start, logged } = route.verdict;
    const action = start && button("Start channel", async () => (await operate("Start", "CHANNEL", start)) && reload());
    return h(
      "article",
      { class: `route ${tone}`, "aria-label": route.name },
      drawing(route, wanted),
      h("div", { class: "row" }, badge(STATES[tone], tone), h("span", {}, words), action),
      logged && h("small", {}, `Last logged: ${logged}`),
    );
  }
  function show() {
    const wanted = search.value.trim().toLowerCase();
    for (const side of sides) {
      const found = side.routes.filter((route) => route.columns.flat().some((hop) => mentions(hop, wanted)));
      if (side.offset >= found.length) side.offset = 0;
      refresh(
        side.element,
        found.length
          ? [
              h(
                "div",
                { class: "legend" },
                side.legend.map((each) => h("span", {}, each)),
              ),
              found.slice(side.offset, side.offset + PAGE).map((route) => lane(route, wanted)),
              pager(side.offset, PAGE, found.length, (offset) => ((side.offset = offset), show())),
            ]
          : nothing(`${side.none} ${wanted ? "matches" : "is defined"}.`),
      );
    }
  }
  fill(
    page.root,
    heading("Network", summary, search),
    sides.map((side) => card(side.title, side.element)),
  );
  const reload = keepFresh(
    page,
    () => loadNetwork(page.session),
    (network) => {
      for (const side of sides) side.routes = side.find(network);
      const all = sides.flatMap((side) => side.routes);
      refresh(
        summary,
        `${counted(all.length, "route")}, ${all.filter((route) => route.verdict.tone === "bad").length || "none"} stuck`,
      );
      show();
    },
  );
}
