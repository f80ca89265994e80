// The parts that pages are made of.

import { fill, h } from "./dom.js";
import { number } from "./format.js";

/** @import { Child, Pair, Tone } from "./types.js" */
/** @import { Attributes } from "./dom.js" */
/** @template T @typedef {[title: Child, cell: (row: T) => Child, style?: string]} Column */

const TOAST_MS = 6000;

/** @param {Child} title @param {Child} [about] @param {Child[]} actions */
export function heading(title, about, ...actions) {
  const words = h("div", {}, h("h1", { tabindex: -1 }, title), h("p", { class: "muted" }, about));
  return h("header", {}, words, h("div", { class: "row" }, actions));
}

/** @param {Child} title @param {Child[]} content */
export const card = (title, ...content) => h("section", { class: "card" }, title && h("h2", {}, title), content);

/** @param {Child} words @param {Tone} [tone] */
export const badge = (words, tone = "idle") => h("span", { class: `badge ${tone}` }, words);

/** @param {Child} words */
export const nothing = (words) => h("p", { class: "nothing" }, words);

/** @param {unknown} error */
export const problem = (error) =>
  h("p", { class: "problem", role: "alert" }, error instanceof Error ? error.message : String(error));

/** @param {string} words */
export const code = (words) => h("pre", { tabindex: 0 }, words);

/** A failure of its action is shown. @param {Child} label @param {() => unknown} action @param {Attributes} [more] */
export function button(label, action, more = {}) {
  const onclick = () => (async () => action())().catch((error) => toast(error.message, "bad"));
  return h("button", { type: "button", onclick, ...more }, label);
}

/** @param {Child} label @param {Child} control @param {Child} [help] */
export const field = (label, control, help) =>
  h("div", { class: "field" }, h("label", {}, h("span", {}, label), control), help && h("small", {}, help));

/** @param {Attributes} [attributes] */
export const input = (attributes) => h("input", { autocomplete: "off", spellcheck: "false", ...attributes });

/** @param {string} label @param {Attributes} [attributes] */
export const searchBox = (label, attributes) =>
  input({ type: "search", "aria-label": label, placeholder: label, ...attributes });

/** @param {string} label @param {HTMLInputElement} box */
export const labelled = (label, box) => h("label", { class: "check" }, box, label);

/** @param {(string | [value: string, label: string])[]} choices @param {string} chosen @param {Attributes} [attributes] */
export function select(choices, chosen, attributes) {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  return h(
    "select",
    attributes,
    pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/** @template T @param {Column<T>[]} columns @param {T[]} rows @param {Child} whenEmpty */
export function table(columns, rows, whenEmpty) {
  if (!rows.length) return nothing(whenEmpty);
  const head = h(
    "tr",
    {},
    columns.map(([title, , style]) => h("th", { scope: "col", class: style }, title)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      columns.map(([, cell, style]) => h("td", { class: style }, cell(row))),
    ),
  );
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/** @param {Pair[]} all */
export const pairs = (all) =>
  h(
    "dl",
    {},
    all.map(({ name, value }) => [h("dt", {}, name), h("dd", {}, value)]),
  );

/** @param {number} offset @param {number} size @param {number} total @param {(offset: number) => unknown} go */
export function pager(offset, size, total, go) {
  return (
    (offset > 0 || total > size) &&
    h(
      "div",
      { class: "pager" },
      h(
        "span",
        { class: "muted" },
        `${number(offset + 1)}–${number(Math.min(total, offset + size))} of ${number(total)}`,
      ),
      button("Previous", () => go(Math.max(0, offset - size)), { disabled: offset === 0 }),
      button("Next", () => go(offset + size), { disabled: offset + size >= total }),
    )
  );
}

/** Arrow keys move between them. @param {string[]} names @param {string} chosen @param {(name: string) => unknown} choose */
export function tabs(names, chosen, choose) {
  const all = names.map((name) => button(name, () => (mark(name), choose(name)), { role: "tab" }));
  /** @param {string} name */
  function mark(name) {
    for (const tab of all) {
      tab.ariaSelected = String(tab.textContent === name);
      tab.tabIndex = tab.textContent === name ? 0 : -1;
    }
  }
  /** @param {Event} event */
  function onkeydown(event) {
    const step = event instanceof KeyboardEvent && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step ? all.at((all.findIndex((tab) => tab === event.target) + step) % all.length) : undefined;
    next?.focus();
    next?.click();
  }
  mark(chosen);
  return h("div", { role: "tablist", onkeydown }, all);
}

/** @param {string} words @param {Tone} [tone] */
export function toast(words, tone = "good") {
  document.querySelector(".toast")?.remove();
  // A popover lies above an open dialog.
  const shown = h("div", { class: `toast ${tone}`, role: "status", popover: "manual" }, words);
  document.body.append(shown);
  shown.showPopover();
  setTimeout(() => shown.remove(), tone === "good" ? TOAST_MS : 3 * TOAST_MS);
}

/** @param {string} title @param {string} style @param {Child[]} content */
export function dialog(title, style, ...content) {
  const close = button("✕", () => shown.close(), { class: "quiet", "aria-label": "Close" });
  const top = h("div", { class: "title" }, h("h2", {}, title), close);
  /** @type {HTMLDialogElement} */
  const shown = h("dialog", { class: style, "aria-label": title, onclose: () => shown.remove() }, top, content);
  document.body.append(shown);
  shown.showModal();
  return shown;
}

/**
 * A form in a dialog, which stays open with the cause if `submit` fails. Resolves to whether it succeeded.
 * @param {{title: string, verb: string, body: Child, footer?: Child, isDangerous?: boolean, style?: string}} form
 * @param {() => Promise<string>} submit Gives what to tell the user.
 * @returns {Promise<boolean>}
 */
export function ask({ title, verb, body, footer, isDangerous = false, style = "" }, submit) {
  const failure = h("div");
  const confirm = h("button", { class: isDangerous ? "danger" : "primary" }, verb);
  const cancel = button("Cancel", () => shown.close(), { autofocus: isDangerous });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      const news = await submit();
      shown.close("done");
      toast(news);
    } catch (error) {
      if (!shown.open && error instanceof Error) toast(error.message, "bad");
      fill(failure, problem(error));
      confirm.disabled = false;
      confirm.focus();
    }
  }
  const bottom = h("footer", {}, footer, failure, h("div", { class: "row end" }, cancel, confirm));
  const shown = dialog(title, style, h("form", { onsubmit }, h("div", { class: "content" }, body), bottom));
  return new Promise((resolve) => shown.addEventListener("close", () => resolve(shown.returnValue === "done")));
}

/** @param {string} name @param {string} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
