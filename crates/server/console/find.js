// "Where is my message?": searches every queue that holds any.

import { Refused, display } from "./api.js";
import { fill, h, refresh } from "./dom.js";
import { counted, text } from "./format.js";
import { showMessage } from "./message.js";
import { columns, search } from "./messages.js";
import { link, queueLink, remember } from "./navigation.js";
import { card, heading, problem, searchBox, table } from "./widgets.js";

/** @import { Page, Summary } from "./types.js" */
/** @typedef {Summary & {queue: string}} Found */

const MAX_FOUND = 200;

/** @param {Page} page */
export function showFind({ root, query, signal }) {
  const box = searchBox("A MsgId, a CorrelId, or any text", { value: query.get("text") ?? "", required: true });
  const [status, results] = [h("p", { class: "muted", role: "status" }), h("div")];
  let searching = new AbortController();
  /** @param {string} wanted @param {AbortSignal} signal */
  async function searchAll(wanted, signal) {
    const queues = await display("qlocal", "*", ["curdepth"], { where: "curdepth gt 0" });
    // The shallow ones first, so that one deep queue does not hold up the rest.
    queues.sort((one, other) => Number(one.curdepth) - Number(other.curdepth));
    const [found, skipped] = [/** @type {Found[]} */ ([]), /** @type {string[]} */ ([])];
    let [messages, done] = [0, 0];
    const show = (/** @type {string} */ whenEmpty) =>
      refresh(
        results,
        table(
          [
            ["Queue", (it) => queueLink(it.queue)],
            ...columns((/** @type {Found} */ it) => showMessage(it.queue, it, start)),
          ],
          found,
          whenEmpty,
        ),
      );
    for (const queue of queues.map((row) => text(row.queue))) {
      if (found.length >= MAX_FOUND) break;
      const progress = (/** @type {number} */ count) =>
        refresh(status, `Searching ${queue}, after ${counted(messages + count, "message")}…`);
      try {
        const part = await search(queue, { search: wanted, limit: MAX_FOUND - found.length, signal }, progress);
        found.push(...part.messages.map((message) => ({ ...message, queue })));
        [messages, done] = [messages + part.searched, done + 1];
        progress(0);
        show("");
      } catch (error) {
        if (!(error instanceof Refused && error.reason)) throw error;
        skipped.push(`${queue} (reason ${error.reason})`);
      }
    }
    show(
      "It is on no queue that was searched. It may have been got, have expired, or be in a unit of work that is not yet committed.",
    );
    refresh(
      status,
      `Found ${found.length >= MAX_FOUND ? "the first " : ""}${found.length} among ${counted(messages, "message")} on ${counted(done, "queue")}.`,
      skipped.length > 0 && ` These could not be browsed: ${skipped.join(", ")}.`,
    );
  }
  function start() {
    searching.abort();
    searching = new AbortController();
    const [wanted, either] = [box.value.trim(), AbortSignal.any([signal, searching.signal])];
    remember(link("find", "", { text: wanted }));
    searchAll(wanted, either).catch((error) => either.aborted || fill(results, problem(error)));
  }
  const form = h(
    "form",
    { class: "tools", onsubmit: (event) => (event.preventDefault(), start()) },
    box,
    h("button", { class: "primary" }, "Find"),
  );
  fill(
    root,
    heading(
      "Find a message",
      "Searches the ids, headers and bodies on every queue, dead letters and transmission queues too.",
    ),
    card("", form, status, results),
  );
  if (box.value) start();
}
