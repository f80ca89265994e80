// The forms that create, edit and delete objects. They are made from the attribute table, and show their MQSC.

import { run, unlessForbidden } from "./api.js";
import { fill, h } from "./dom.js";
import * as mqsc from "./mqsc.js";
import { ask, badge, field, input, labelled, searchBox, select } from "./widgets.js";

/** @import { Attribute, ObjectType, Row } from "./types.js" */

/** What people set most often comes first. */
const COMMON = [
  "DESCR",
  "MAXDEPTH",
  "MAXMSGL",
  "DEFPSIST",
  "USAGE",
  "BOQNAME",
  "BOTHRESH",
  "TARGET",
  "RNAME",
  "RQMNAME",
  "XMITQ",
  "CONNAME",
  "MCAUSER",
  "SSLCIPH",
  "TOPICSTR",
  "DEST",
  "PORT",
  "CONTROL",
  "DEADQ",
  "PUT",
  "GET",
];
/** @type {Record<string, string>} */
const CAVEATS = { stored: "stored only", rejected: "default only", closed: "closes the channel" };

/** @param {string} [command] */
export const preview = (command) => h("output", { class: "mqsc", "aria-label": "MQSC to run" }, command);

/** @param {string} command */
const runForNews = async (command) => (await run(command)).join(" ");

/** @param {Attribute} attribute */
const rank = ({ keyword, support }) =>
  COMMON.includes(keyword) ? COMMON.indexOf(keyword) : support === "enforced" ? 100 : 200;

/** @param {Attribute} attribute @param {string} value @param {boolean} disabled */
function control({ kind, words, takes, isSecret }, value, disabled) {
  if (kind === "choice" || kind === "keyword") return select([...new Set([value, ...words])], value, { disabled });
  return input({ value, disabled, placeholder: takes, title: takes, type: isSecret ? "password" : "text" });
}

/** @param {ObjectType} type @param {Row} row @param {boolean} isNew */
function editors(type, row, isNew) {
  return mqsc
    .settable(type)
    .sort((one, other) => rank(one) - rank(other))
    .map((attribute) => {
      const original = attribute.keyword.toLowerCase() in row ? mqsc.valueOf(attribute, row) : "";
      const editor = control(attribute, original, !isNew && mqsc.isKey(type, attribute));
      const caveat = CAVEATS[attribute.support];
      const element = field(attribute.keyword, editor, [caveat && [badge(caveat, "warn"), " "], attribute.help]);
      // An input drops line ends from the value that it is given.
      return { attribute, original: editor.value, editor, element };
    });
}

/** @param {ObjectType[]} types @param {{name: string, row: Row}} [existing] */
async function form(types, existing) {
  let [type] = /** @type {[ObjectType]} */ (types);
  /** @type {ReturnType<typeof editors>} */
  let all = [];
  const name = input({ required: true, autofocus: true, value: existing?.name });
  const filter = searchBox("Find an attribute", { autofocus: Boolean(existing) });
  const kind = select(
    types.map((each) => each.type),
    type.type,
    { onchange: showType },
  );
  const [grid, shown] = [h("div", { class: "fields" }), preview()];
  const changed = () => all.filter(({ editor, original }) => editor.value !== original);
  /** @param {boolean} hidesSecrets */
  function command(hidesSecrets) {
    const changes = changed().map(
      ({ attribute, editor }) =>
        /** @type {const} */ ([attribute, hidesSecrets && attribute.isSecret ? "********" : editor.value]),
    );
    return mqsc.save(type, name.value.trim(), new Map(changes), existing?.row);
  }
  function update() {
    const wanted = filter.value.toLowerCase();
    for (const { attribute, element, editor, original } of all) {
      element.hidden = !`${attribute.keyword} ${attribute.help}`.toLowerCase().includes(wanted);
      element.classList.toggle("changed", editor.value !== original);
    }
    shown.textContent = command(true);
  }
  async function showType() {
    const chosen = types.find((each) => each.type === kind.value) ?? type;
    const row =
      existing?.row ??
      (chosen.defaultObject ? await mqsc.load(chosen, chosen.defaultObject).catch(unlessForbidden) : {});
    if (chosen.type !== kind.value) return;
    [type, all] = [chosen, editors(chosen, Array.isArray(row) ? {} : row, !existing)];
    fill(
      grid,
      all.map((each) => each.element),
    );
    update();
  }
  await showType();
  const identity =
    !existing && h("div", { class: "fields" }, field("Name", name), types.length > 1 && field("Type", kind));
  const body = h("div", { class: "stack", oninput: update }, identity, filter, grid);
  const [title, verb] = existing ? [`Edit ${existing.name}`, "Save"] : [`New ${type.family}`, "Create"];
  return ask({ title, verb, body, footer: shown, style: "wide" }, () => runForNews(command(false)));
}

/** @param {ObjectType[]} types Those of one family. */
export const create = (types) => form(types);

/** @param {ObjectType} type @param {Row} listed */
export async function edit(type, listed) {
  const name = mqsc.nameOf(type, listed);
  return form([type], { name, row: mqsc.isRecord(type) ? listed : await mqsc.load(type, name) });
}

/** @param {ObjectType} type @param {Row} row */
export function remove(type, row) {
  const shown = preview(mqsc.remove(type, row));
  const purge = input({
    type: "checkbox",
    onchange: () => fill(shown, mqsc.remove(type, row), purge.checked && " PURGE"),
  });
  const body = [
    h("p", {}, "This cannot be undone."),
    type.type === "QLOCAL" && labelled("Delete its messages too", purge),
  ];
  const title = `Delete ${type.family} ${mqsc.nameOf(type, row)}`;
  return ask({ title, verb: "Delete", body, footer: shown, isDangerous: true }, () => runForNews(shown.value));
}

/** @param {"Start" | "Stop"} verb @param {string} noun @param {string} name */
export function operate(verb, noun, name) {
  const command = `${verb.toUpperCase()} ${noun}(${mqsc.quote(name)})`;
  return ask({ title: `${verb} ${name}`, verb, body: preview(command), isDangerous: verb === "Stop" }, () =>
    runForNews(command),
  );
}
