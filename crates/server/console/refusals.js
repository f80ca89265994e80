// What the queue manager has lately refused, why, and what would fix it.

import { get } from "./api.js";
import { fill, h, refresh } from "./dom.js";
import { counted, time } from "./format.js";
import { keepFresh } from "./navigation.js";
import { badge, card, heading, input, labelled, nothing, pager, searchBox } from "./widgets.js";

/** @import { Page, Refusal } from "./types.js" */

const PAGE = 50;

/** @param {Refusal} refusal */
function entry({ lastMs, count, isSecurity, call, reason, application, cause, fix }) {
  const when = `${time(new Date(lastMs).toISOString())} UTC${count > 1 ? `, ${counted(count, "time")}` : ""}`;
  return h(
    "article",
    { class: "refusal" },
    h(
      "div",
      { class: "row" },
      badge(reason?.text ?? (isSecurity ? "Denied" : "Warning"), isSecurity ? "bad" : "warn"),
      h("strong", {}, call),
      h("small", {}, when),
    ),
    h("p", {}, cause),
    application && h("small", {}, application),
    fix && h("p", { class: "fix" }, h("strong", {}, "Fix"), h("code", {}, fix)),
  );
}

/** @param {Page} page */
export function showRefusals(page) {
  let [all, offset] = [/** @type {Refusal[]} */ ([]), 0];
  const search = searchBox("Search for a user, a queue or a reason", { oninput: () => show(0) });
  const [security, list] = [input({ type: "checkbox", onchange: () => show(0) }), h("div")];
  /** @param {number} from */
  function show(from) {
    const wanted = search.value.trim().toLowerCase();
    const found = all.filter(
      (it) =>
        (it.isSecurity || !security.checked) &&
        [it.call, it.reason?.text, it.application, it.cause, it.fix].join(" ").toLowerCase().includes(wanted),
    );
    offset = from < found.length ? from : 0;
    refresh(
      list,
      found.length
        ? found.slice(offset, offset + PAGE).map(entry)
        : nothing(all.length ? "None matches." : "Nothing has been refused since the start."),
      pager(offset, PAGE, found.length, show),
    );
  }
  fill(
    page.root,
    heading("Refusals", "The latest first. Read a fix before you run it: the refusal may have been right."),
    card("", h("div", { class: "tools" }, search, labelled("Security only", security)), list),
  );
  /** @returns {Promise<{refusals: Refusal[]}>} */
  const load = () => get("/refusals");
  keepFresh(page, load, ({ refusals }) => ((all = refusals), show(offset)));
}
