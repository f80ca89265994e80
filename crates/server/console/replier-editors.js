// The editors of the replier's sheet. Each changes a table of the configuration in place.

import { fill, h } from "./dom.js";
import { button, field, input, select, table } from "./widgets.js";

/** @import { Setting, Table, Vocabulary } from "./types.js" */
/** @import { Column } from "./widgets.js" */
/** @typedef {"text" | "number" | "switch" | "lines" | string[]} Kind */

/** Which keys each type of field takes, besides its name. @type {Record<string, string[]>} */
const FIELD_KEYS = {
  String: ["length", "trim"],
  "Byte Array": ["length"],
  "Packed Decimal": ["digits", "scale", "sign"],
  "Zoned Decimal": ["digits", "scale", "sign"],
};

/** Tells the sheet of a change that no control's own event does. @param {Element} element */
const announce = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/** The table under `key`, which is made if it is absent. @param {Table} parent @param {string} key */
export const tableIn = (parent, key) => /** @type {Table} */ (parent[key] ??= {});

/** The configuration ignores case, blanks, hyphens and underscores in its keywords. @param {string[]} words @param {unknown} given */
function spelled(words, given = "") {
  const letters = (/** @type {unknown} */ word) => String(word).toLowerCase().replace(/[ _-]/g, "");
  return words.find((word) => letters(word) === letters(given)) ?? String(given);
}

/** A blank control leaves its key out. @param {Table} values @param {string} key @param {Kind} kind @param {import("./dom.js").Attributes} [more] */
export function control(values, key, kind, more = {}) {
  const value = values[key];
  /** @type {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} */
  const element = Array.isArray(kind)
    ? select([["", "Default"], ...new Set([...kind, spelled(kind, value)].filter(Boolean))], spelled(kind, value), more)
    : kind === "lines"
      ? h("textarea", { rows: 2, spellcheck: "false", ...more }, [value ?? []].flat().join("\n"))
      : kind === "switch"
        ? input({ type: "checkbox", checked: value === true, ...more })
        : input({ type: kind, value: String(value ?? ""), ...more });
  /** @returns {Setting | undefined} */
  function read() {
    if (kind === "switch") return (element instanceof HTMLInputElement && element.checked) || undefined;
    if (!element.value) return undefined;
    return kind === "number"
      ? Number(element.value)
      : kind === "lines"
        ? element.value.split("\n").filter(Boolean)
        : element.value;
  }
  element.addEventListener("input", () => (values[key] = read()));
  return element;
}

/** The fields of a message's body, in order. @param {Table} side @param {Vocabulary} vocabulary */
export function structureEditor(side, { fieldTypes, signs }) {
  const fields = /** @type {Table[]} */ (side.fields ??= []);
  const root = h("div", { class: "stack structure" });
  /** Draws it again, with the focus where the user would expect it. @param {number} row @param {string} label */
  function changed(row, label) {
    show();
    const wanted =
      root.querySelectorAll("tbody tr")[row]?.querySelector(`[aria-label="${label}"]`) ??
      root.lastElementChild?.firstChild;
    if (wanted instanceof HTMLElement) wanted.focus();
    announce(root);
  }
  /** @param {Table} moved @param {number} step @param {string} label @param {string} glyph */
  const mover = (moved, step, label, glyph) =>
    button(
      glyph,
      () => {
        const [from, to] = [fields.indexOf(moved), fields.indexOf(moved) + step];
        if (!fields[to]) return;
        fields.splice(to, 0, ...fields.splice(from, 1));
        changed(to, label);
      },
      { class: "quiet", "aria-label": label, title: label },
    );
  /** @param {Table} edited */
  function typeChooser(edited) {
    const chooser = select(fieldTypes, spelled(fieldTypes, edited.type), {
      "aria-label": "Type",
      onchange: () => {
        const kept = ["name", ...(FIELD_KEYS[chooser.value] ?? [])];
        for (const key of Object.keys(edited)) if (!kept.includes(key)) edited[key] = undefined;
        edited.type = chooser.value;
        changed(fields.indexOf(edited), "Type");
      },
    });
    return chooser;
  }
  /** @param {Table} edited */
  const details = (edited) =>
    h(
      "div",
      { class: "row" },
      FIELD_KEYS[spelled(fieldTypes, edited.type)]?.map((key) =>
        h(
          "label",
          { class: "check" },
          key,
          control(edited, key, key === "sign" ? signs : key === "trim" ? "switch" : "number"),
        ),
      ),
    );
  /** @type {Column<Table>[]} */
  const columns = [
    ["Name", (it) => control(it, "name", "text", { "aria-label": "Name" })],
    ["Type", typeChooser],
    ["Details", details],
    [
      "",
      (it) => [
        mover(it, -1, "Move up", "↑"),
        mover(it, 1, "Move down", "↓"),
        button(
          "✕",
          () => {
            const row = fields.indexOf(it);
            fields.splice(row, 1);
            changed(row, "Delete field");
          },
          { class: "quiet", "aria-label": "Delete field", title: "Delete field" },
        ),
      ],
      "number",
    ],
  ];
  const add = () => changed(fields.push({ name: `Field${fields.length + 1}`, type: "String" }) - 1, "Name");
  const show = () =>
    fill(
      root,
      table(columns, fields, "With no fields and no copybook, the body is one text."),
      h("div", {}, button("Add field", add)),
    );
  show();
  return root;
}

/** Two lists, between which headers are moved. @param {Table} side @param {string[]} known */
export function headersEditor(side, known) {
  const given = /** @type {string[]} */ (side.headers ?? []);
  let included = given.some((name) => name.toLowerCase() === "all") ? known : given.map((name) => spelled(known, name));
  const [left, right] = [h("select", { multiple: true, size: 6 }), h("select", { multiple: true, size: 6 })];
  const chosen = (/** @type {HTMLSelectElement} */ list) => [...list.selectedOptions].map((option) => option.value);
  function show() {
    fill(
      left,
      known.filter((name) => !included.includes(name)).map((name) => h("option", {}, name)),
    );
    fill(
      right,
      included.map((name) => h("option", {}, name)),
    );
  }
  /** @param {string} label @param {() => string[]} next */
  const mover = (label, next) =>
    button(label, () => {
      side.headers = included = [...new Set(next())];
      show();
      announce(left);
    });
  show();
  return h(
    "div",
    { class: "transfer" },
    field("Available headers", left),
    h(
      "div",
      { class: "stack" },
      mover("Include", () => [...included, ...chosen(left)]),
      mover("Include all", () => [...included, ...known]),
      mover("Remove", () => included.filter((name) => !chosen(right).includes(name))),
      mover("Remove all", () => []),
    ),
    field("Included headers", right),
  );
}

/** The MQMD values that every reply has. @param {Table} constants @param {string[]} known */
export function constantsEditor(constants, known) {
  const root = h("div", { class: "fields" });
  function show() {
    const adder = select([["", "Choose a header"], ...known.filter((name) => !(name in constants))], "", {
      onchange: () => {
        constants[adder.value] = undefined;
        show();
        [...root.querySelectorAll("input")].at(-1)?.focus();
      },
    });
    fill(
      root,
      Object.keys(constants).map((name) => field(name, control(constants, name, "text"))),
      field("Add a constant", adder),
    );
  }
  show();
  return root;
}
