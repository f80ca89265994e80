// A queue's messages: a page at a time, or those that a search finds.

import { get, queuePath } from "./api.js";
import { fill, h, refresh } from "./dom.js";
import { address, counted, size, time, visible } from "./format.js";
import { actionButtons } from "./message-actions.js";
import { showMessage } from "./message.js";
import { debounced } from "./navigation.js";
import { badge, button, card, input, nothing, problem, searchBox, table } from "./widgets.js";

/** @import { Child, MessageList, Page, Summary } from "./types.js" */
/** @import { Column } from "./widgets.js" */

const PAGE = 50;

/**
 * A request searches for only a moment, so this repeats it until it has `limit` messages or the queue ends.
 * @param {string} queue @param {{search?: string, after?: string, limit: number, signal: AbortSignal}} wanted
 * @param {(searched: number) => void} [progress]
 */
export async function search(queue, { search, after, limit, signal }, progress) {
  /** @type {MessageList} */
  const all = { messages: [], searched: 0, next: after ?? null };
  do {
    /** @type {MessageList} */
    const part = await get(`${queuePath(queue)}/messages`, {
      query: { search, after: all.next ?? "", limit: limit - all.messages.length },
      signal,
    });
    all.messages.push(...part.messages);
    [all.searched, all.next] = [all.searched + part.searched, part.next];
    if (all.next && all.messages.length < limit) progress?.(all.searched);
  } while (all.next && all.messages.length < limit);
  return all;
}

/** @param {Summary} message */
const notes = ({ deadLetter, destination, backoutCount }) => [
  deadLetter && [
    badge(deadLetter.reason.text, "bad"),
    h("small", {}, `was going to ${address(deadLetter.destination)}`),
  ],
  destination && h("small", {}, `on its way to ${address(destination)}`),
  backoutCount > 0 && badge(`Backed out ${counted(backoutCount, "time")}`, "warn"),
];

/** @template {Summary} T @param {(message: T) => unknown} open @returns {Column<T>[]} */
export const columns = (open) => [
  [
    "Message",
    (it) => [
      button(visible(it.preview).trim() || "(blank)", () => open(it), { class: "preview" }),
      h("div", { class: "row" }, notes(it)),
    ],
    "rest",
  ],
  ["Put (UTC)", (it) => time(it.putTime), "whole"],
  ["By", (it) => [it.application, h("small", {}, it.user)], "whole"],
  [
    "Format",
    (it) => [it.format || "bytes", h("small", {}, it.isPersistent ? "persistent" : "not persistent")],
    "whole",
  ],
  ["Priority", (it) => it.priority, "number"],
  ["Size", (it) => size(it.length), "number"],
];

/**
 * The list stands still until it is asked, so that what the user has chosen stays under the pointer.
 * @param {Page} page @param {HTMLElement} root @param {() => unknown} onChange @returns {() => unknown} Reads it again.
 */
export function messageList({ subject: queue, signal }, root, onChange) {
  /** Where each page up to this one starts. @type {string[]} */
  let starts = [];
  /** @type {Set<Summary>} */
  const chosen = new Set();
  let reading = new AbortController();
  const box = searchBox("Find by id or text", { oninput: debounced(() => turnTo([])) });
  const [list, bulk] = [h("div"), h("div", { class: "row" })];
  const changed = () => (read(), onChange());
  /** @param {string[]} to */
  const turnTo = (to) => ((starts = to), read());
  /** @param {MessageList} found */
  function show(found) {
    const { messages, next } = found;
    /** @param {string} label @param {Summary[]} these @returns {Child} */
    function chooser(label, these) {
      const checked = these.every((each) => chosen.has(each));
      const onclick = () => (these.forEach((each) => (checked ? chosen.delete(each) : chosen.add(each))), show(found));
      return input({ type: "checkbox", "aria-label": label, checked, onclick });
    }
    /** @type {Column<Summary>[]} */
    const all = [
      [chooser("Choose all", messages), (it) => chooser("Choose", [it])],
      ...columns((it) => showMessage(queue, it, changed)),
    ];
    const paging =
      (next || starts.length > 0) &&
      h(
        "div",
        { class: "pager" },
        h("span", { class: "muted" }, `Page ${starts.length + 1}`),
        button("Previous", () => turnTo(starts.slice(0, -1)), { disabled: !starts.length }),
        button("Next", () => turnTo([...starts, next ?? ""]), { disabled: !next }),
      );
    refresh(list, table(all, messages, box.value ? "No message matches." : "There are no messages to browse."), paging);
    refresh(
      bulk,
      chosen.size > 0 && [
        h("span", { class: "muted" }, `${chosen.size} chosen`),
        actionButtons(queue, [...chosen], changed),
      ],
    );
  }
  async function read() {
    reading.abort();
    reading = new AbortController();
    const wanted = {
      search: box.value.trim(),
      after: starts.at(-1),
      limit: PAGE,
      signal: AbortSignal.any([signal, reading.signal]),
    };
    const outcome = await search(queue, wanted, (count) =>
      refresh(list, nothing(`Searched ${counted(count, "message")}…`)),
    ).catch(problem);
    if (wanted.signal.aborted) return;
    chosen.clear();
    if (outcome instanceof Node) return (fill(bulk), fill(list, outcome));
    show(outcome);
  }
  fill(root, card("Messages", h("div", { class: "tools" }, box, bulk, button("Refresh", read)), list));
  void read();
  return read;
}
