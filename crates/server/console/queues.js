// The list of queues.

import { get, objectTypes } from "./api.js";
import { chart, gauge, record } from "./charts.js";
import { fill, h, refresh } from "./dom.js";
import { age, counted, number, rate, text } from "./format.js";
import { debounced, keepFresh, link, queueLink, remember } from "./navigation.js";
import { create } from "./object-form.js";
import { badge, button, card, heading, input, labelled, pager, searchBox, select, table } from "./widgets.js";

/** @import { Page, QueueList, Row } from "./types.js" */
/** @import { Column } from "./widgets.js" */

const PAGE = 50;
/** @type {Record<string, string>} */
const KINDS = { QLOCAL: "Local", QREMOTE: "Remote", QALIAS: "Alias", QMODEL: "Model" };

export const queueTypes = async () => (await objectTypes()).filter((type) => type.family === "queue");

/** What kind it is, and what would keep a message on it or off it. @param {Row} queue */
export function badges(queue) {
  const depth = Number(queue.curdepth);
  return [
    queue.type !== "QLOCAL" && badge(KINDS[text(queue.type)]),
    queue.usage === "XMITQ" && badge("Transmission"),
    depth >= Number(queue.maxdepth) && badge("Full", "bad"),
    queue.put === "DISABLED" && badge("Put disabled", "warn"),
    queue.get === "DISABLED" && badge("Get disabled", "warn"),
    depth > 0 && queue.ipprocs === 0 && badge("No reader", "warn"),
  ];
}

/** Its description, or else where it leads. @param {Row} queue */
export function about(queue) {
  const onward = queue.target || [queue.rname, queue.rqmname].filter(Boolean).join("@");
  return [onward && `→ ${onward}`, queue.descr].filter(Boolean).join(" · ");
}

/** @type {Column<{queue: Row, history: ReturnType<typeof record>}>[]} */
const COLUMNS = [
  [
    "Queue",
    ({ queue }) => [
      h("div", { class: "row" }, queueLink(text(queue.queue)), badges(queue)),
      h("small", {}, about(queue)),
    ],
  ],
  ["Depth", ({ queue }) => "curdepth" in queue && [h("strong", {}, number(queue.curdepth)), gauge(queue)], "number"],
  ["Trend", ({ queue, history }) => "curdepth" in queue && chart(history, "depth"), "trend"],
  ["Oldest", ({ queue }) => Boolean(queue.curdepth) && age(queue.msgage), "number"],
  ["In/s", ({ history }) => rate(history.at(-1)?.in), "number"],
  ["Out/s", ({ history }) => rate(history.at(-1)?.out), "number"],
  ["Writers", ({ queue }) => number(queue.opprocs), "number"],
  ["Readers", ({ queue }) => number(queue.ipprocs), "number"],
];

/** @param {Page} page */
export function showQueues(page) {
  const { root, query } = page;
  let offset = Number(query.get("offset")) || 0;
  const restart = () => go(0);
  const search = searchBox("Search names and descriptions, or DEV.*", {
    value: query.get("search") ?? "",
    oninput: debounced(restart),
  });
  const type = select([["", "All types"], ...Object.entries(KINDS)], query.get("type") ?? "", {
    "aria-label": "Type",
    onchange: restart,
  });
  const sort = select(
    [
      ["", "By name"],
      ["depth", "Deepest first"],
    ],
    query.get("sort") ?? "",
    { "aria-label": "Order", onchange: restart },
  );
  const system = input({ type: "checkbox", checked: query.has("system"), onchange: restart });
  const choice = () => ({
    search: search.value.trim(),
    type: type.value,
    sort: sort.value,
    system: system.checked ? "true" : "",
    offset: String(offset || ""),
  });
  /** @param {number} to */
  function go(to) {
    if (page.signal.aborted) return;
    offset = to;
    remember(link("queues", "", choice()));
    void reload();
  }
  const [totals, list] = [h("span"), h("div")];
  const add = button("New queue", async () => (await create(await queueTypes())) && reload(), { class: "primary" });
  fill(
    root,
    heading("Queues", totals, add),
    card("", h("div", { class: "tools" }, search, type, sort, labelled("SYSTEM queues", system)), list),
  );
  /** @returns {Promise<QueueList>} */
  const load = () => get("/queues", { query: { ...choice(), limit: PAGE } });
  const reload = keepFresh(page, load, ({ total, messages, queues }) => {
    if (offset > 0 && offset >= total) return restart();
    refresh(totals, `${counted(total, "queue")}, holding ${counted(messages, "message")}`);
    const rows = queues.map((queue) => ({ queue, history: record(queue) }));
    refresh(list, table(COLUMNS, rows, "No queue matches."), pager(offset, PAGE, total, go));
  });
}
