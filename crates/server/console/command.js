// A line for any MQSC command.

import { run } from "./api.js";
import { fill, h } from "./dom.js";
import { counted } from "./format.js";
import { card, code, heading, input, problem } from "./widgets.js";

/** @import { Page } from "./types.js" */

const MAX_SHOWN = 1000;

/** @param {Page} page */
export function showCommand({ root }) {
  const line = input({
    class: "name",
    "aria-label": "MQSC command",
    placeholder: "DISPLAY QSTATUS(*) WHERE(CURDEPTH GT 0)",
    required: true,
  });
  const answer = h("div", { class: "stack", role: "log" });
  /** @param {string[]} entries */
  const show = (entries) => [
    code(
      entries
        .slice(0, MAX_SHOWN)
        .map((entry) => entry.replace(/ {3,}(?=[A-Z])/g, "\n   "))
        .join("\n"),
    ),
    entries.length > MAX_SHOWN && h("small", {}, `And ${counted(entries.length - MAX_SHOWN, "more row")}.`),
  ];
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    fill(answer, await run(line.value).then(show, problem));
    line.select();
  }
  fill(
    root,
    heading("MQSC", "Runs one command, with your authority."),
    card("", h("form", { class: "tools", onsubmit }, line, h("button", { class: "primary" }, "Run")), answer),
  );
}
