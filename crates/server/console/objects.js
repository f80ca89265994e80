// Lists of the objects that are not queues.

import { display, objectTypes, unlessForbidden } from "./api.js";
import { fill, h, refresh } from "./dom.js";
import { text } from "./format.js";
import { nameOf, noun, typeOf } from "./mqsc.js";
import { keepFresh, link, queueLink } from "./navigation.js";
import { create, edit, operate, remove } from "./object-form.js";
import { badge, button, card, heading, input, labelled, pager, searchBox, table } from "./widgets.js";

/** @import { ObjectType, Page, Row } from "./types.js" */
/** @import { Column } from "./widgets.js" */

const PAGE = 50;
/** By MQSC's word: the list's title, its further columns, and the display that gives the objects' status. */
const LISTS = /** @type {Record<string, [title: string, keywords: string[], status?: string]>} */ ({
  CHANNEL: ["Channels", ["chltype", "conname", "xmitq", "mcauser", "sslciph"], "chstatus"],
  LISTENER: ["Listeners", ["ipaddr", "port", "control"], "lsstatus"],
  SERVICE: ["Services", ["startcmd", "control"], "svstatus"],
  TOPIC: ["Topic objects", ["topicstr", "pub", "sub"]],
  SUB: ["Subscriptions", ["topicstr", "dest", "durable", "selector", "nummsgs"], "sbstatus"],
  PROCESS: ["Processes", ["applicid"]],
  NAMELIST: ["Namelists", ["names"]],
  AUTHINFO: ["Authentication", ["authtype", "chckclnt"]],
  COMMINFO: ["Comminfo", []],
  CHLAUTH: ["Channel rules", ["type", "address", "clntuser", "userlist", "usersrc", "mcauser"]],
  AUTHREC: ["Authorities", ["objtype", "entity", "enttype", "authlist"]],
  BUS: ["Buses", ["type", "xmitq", "nexthop"]],
  BUSDEST: ["Bus destinations", ["type", "shortname", "target"]],
  QMGR: ["Queue manager", ["deadq", "defxmitq", "maxmsgl", "connauth", "chlauth"]],
});
const STARTABLE = ["CHANNEL", "LISTENER", "SERVICE"];

/** @param {string} word @param {ObjectType} type @param {string | undefined} status @returns {Promise<Row[]>} */
async function load(word, type, status) {
  const [rows, statuses] = await Promise.all([
    display(word, word === "QMGR" || word === "AUTHREC" ? "" : "*"),
    status ? display(status, "*", [word === "SUB" ? "nummsgs" : "status"]).catch(unlessForbidden) : [],
  ]);
  const identity = (/** @type {Row} */ row) => text(row.subid) || nameOf(type, row);
  const known = new Map(statuses.map((row) => [identity(row), row]));
  return rows.map((row) => ({ ...known.get(identity(row)), ...row }));
}

/** @param {Row} row */
function state(row) {
  const status = text(row.status) || "INACTIVE";
  return badge(status.toLowerCase(), status === "RUNNING" ? "good" : status === "INACTIVE" ? "idle" : "bad");
}

/** A card with the objects that MQSC calls `word`. @param {Page} page @param {string} word */
export async function objectList(page, word) {
  const types = (await objectTypes()).filter((type) => noun(type) === word);
  const [[first], [title, keywords, status] = [word, []]] = [types, LISTS[word]];
  if (!first) throw new Error(`There is no kind of object called '${word}'.`);
  let [rows, offset] = [/** @type {Row[]} */ ([]), 0];
  const restart = () => ((offset = 0), show());
  const search = searchBox(`Search ${title.toLowerCase()}`, {
    value: page.query.get("search") ?? "",
    oninput: restart,
  });
  const [system, list] = [input({ type: "checkbox", onchange: restart }), h("div")];
  /** @param {string} label @param {() => Promise<boolean>} form */
  const action = (label, form, style = "quiet") =>
    button(label, async () => (await form()) && reload(), { class: style });
  /** @param {Row} row */
  const actions = (row) => [
    STARTABLE.includes(word) &&
      row.chltype !== "CLNTCONN" &&
      /** @type {const} */ (["Start", "Stop"]).map((verb) =>
        action(verb, () => operate(verb, word, nameOf(first, row))),
      ),
    nameOf(first, row) && action("Edit", () => edit(typeOf(types, row), row)),
    word !== "QMGR" && action("Delete", () => remove(typeOf(types, row), row)),
  ];
  /** @type {Column<Row>[]} */
  const columns = [
    [
      "Name",
      (row) => [
        h("span", { class: "name" }, nameOf(first, row) || "(no name)"),
        " ",
        STARTABLE.includes(word) && state(row),
        h("small", {}, text(row.descr)),
      ],
    ],
    ...keywords.map(
      (keyword) =>
        /** @type {Column<Row>} */ ([
          keyword.toUpperCase(),
          (row) =>
            ["dest", "xmitq"].includes(keyword) && row[keyword] && !row.destqmgr
              ? queueLink(text(row[keyword]))
              : text(row[keyword]),
          "wrap",
        ]),
    ),
    ["", actions, "number"],
  ];
  function show() {
    const wanted = search.value.trim().toLowerCase();
    const holdsText = (/** @type {Row} */ row) =>
      [nameOf(typeOf(types, row), row), row.descr, ...keywords.map((keyword) => row[keyword])]
        .join(" ")
        .toLowerCase()
        .includes(wanted);
    const found = rows.filter(
      (row) => (system.checked || !nameOf(typeOf(types, row), row).startsWith("SYSTEM.")) && holdsText(row),
    );
    if (offset >= found.length) offset = 0;
    refresh(
      list,
      table(columns, found.slice(offset, offset + PAGE), wanted ? "None matches." : "There are none."),
      pager(offset, PAGE, found.length, (to) => ((offset = to), show())),
    );
  }
  const tools =
    word !== "QMGR" &&
    h(
      "div",
      { class: "tools" },
      search,
      labelled("SYSTEM objects", system),
      action(`New ${first.family}`, () => create(types), "primary"),
    );
  const reload = keepFresh(
    page,
    () => load(word, first, status),
    (loaded) => ((rows = loaded), show()),
  );
  return card(title, tools, list);
}

/** @param {Page} page */
export async function showObjects(page) {
  const word = page.subject || "CHANNEL";
  const words = new Set((await objectTypes()).map(noun));
  const kinds = Object.entries(LISTS)
    .filter(([each]) => words.has(each))
    .map(([each, [title]]) => h("a", { href: link("objects", each), "aria-current": each === word && "page" }, title));
  fill(
    page.root,
    heading("Objects", "Every form shows the MQSC that it runs."),
    h("nav", { class: "kinds", "aria-label": "Kinds of object" }, kinds),
  );
  page.root.append(await objectList(page, word));
}
