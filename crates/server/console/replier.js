// The replier's configuration sheet. docs/replier.md and docs/replier-formats.md describe each key.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { debounced } from "./navigation.js";
import { constantsEditor, control, headersEditor, structureEditor, tableIn } from "./replier-editors.js";
import { previewPane } from "./replier-preview.js";
import { button, card, field, heading, input, toast } from "./widgets.js";

/** @import { Page, Preview, Setting, Table, Vocabulary } from "./types.js" */
/** @typedef {[key: string, label: string, kind: import("./replier-editors.js").Kind, placeholder?: string]} Entry */

/** @type {Record<string, Entry[]>} */
const SETTINGS = {
  connection: [
    ["host", "Host", "text", "127.0.0.1"],
    ["port", "Port", "number", "1414"],
    ["channel", "Channel", "text", "DEV.APP.SVRCONN"],
    ["queue_manager", "Queue manager", "text", "Any"],
    ["user", "User", "text", "$MQ_USER_ID"],
    ["password_file", "Password file", "text", "$MQ_PASSWORD"],
  ],
  queues: [
    ["request", "Request queue", "text"],
    ["reply", "Reply queue", "text", "Each request's ReplyToQ"],
    ["backout", "Backout queue", "text", "The queue's BOQNAME"],
    ["attempts", "Attempts", "number", "BOTHRESH, or 3"],
  ],
  selection: [
    ["message_id", "Message id", "text", "Any"],
    ["correlation_id", "Correlation id", "text", "Any"],
    ["sequence_number", "Sequence number", "number", "Any"],
  ],
  service: [
    ["url", "URL", "text", "http://…"],
    ["command", "Or a command", "lines", "One word a line"],
    ["worker", "Or a worker", "lines", "One word a line"],
    ["timeout", "Time-out", "text", "30s"],
    ["concurrency", "Concurrency", "number", "1"],
    ["echo", "Or echo the request", "switch"],
  ],
  request: [
    ["text_type", "Text type", ["Raw Text", "Parse Message"]],
    ["output", "Output", ["Raw Text", "XML", "JSON"]],
    ["rfh2", "RFH2 folders", ["Discard", "TEXT", "CUSTOM XML"]],
    ["ccsid", "CCSID", "number", "The message's"],
    ["encoding", "Encoding", "number", "The message's"],
    ["ignore_rest", "Allow bytes after the last field", "switch"],
  ],
  reply: [
    ["text_type", "Text type", ["Raw Text", "XML Text", "JSON"]],
    ["ccsid", "CCSID", "number", "The request's"],
    ["encoding", "Encoding", "number", "The request's"],
  ],
  rfh2: [
    ["folders", "RFH2 folders for every reply", "lines", "<usr><source>billing</source></usr>"],
    ["only_if_requested", "Only if the request had an RFH2", "switch"],
  ],
};
/** Tables that mean something even when they are empty. */
const KEPT_EMPTY = ["tls"];

/** The draft outlives visits to other pages. It is not stored, since a file may hold a password. @type {Table} */
let config = {};
/** @type {Record<string, string>} */
const copybooks = {};

/** Without the tables and lists that the editors made and nothing was put in. @param {Table} table @returns {Table} */
function pruned(table) {
  /** @param {Setting | undefined} value */
  const prune = (value) => (typeof value === "object" && !Array.isArray(value) ? pruned(value) : value);
  const entries = Object.entries(table).map(([key, value]) => /** @type {const} */ ([key, prune(value)]));
  return Object.fromEntries(
    entries.filter(([key, value]) =>
      typeof value === "object" ? Object.keys(value).length || KEPT_EMPTY.includes(key) : value !== undefined,
    ),
  );
}

/** @param {Table} parent @param {string} name */
const settings = (parent, name) =>
  h(
    "div",
    { class: "fields" },
    SETTINGS[name]?.map(([key, label, kind, placeholder]) =>
      field(label, control(tableIn(parent, name), key, kind, { placeholder })),
    ),
  );

/** A file in UTF-16 says so with a byte-order mark. @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8").decode(bytes);
}

/** @param {string} label @param {(file: File) => Promise<unknown>} take */
function fileButton(label, take) {
  const chooser = input({
    type: "file",
    hidden: true,
    onchange: () => {
      for (const file of chooser.files ?? [])
        take(file).catch((error) => toast(`${file.name}: ${error.message}`, "bad"));
      chooser.value = "";
    },
  });
  return [button(label, () => chooser.click()), chooser];
}

/** @param {Table} side @param {() => unknown} update */
function copybook(side, update) {
  const path = control(side, "copybook", "text", { placeholder: "None" });
  return h(
    "div",
    { class: "sample" },
    field("Or a COBOL copybook", path),
    field("Its record", control(side, "record", "text", { placeholder: "The only one" })),
    fileButton("Open copybook…", async (file) => {
      // A path that is already there is where the replier will find the file.
      if (!path.value.endsWith(file.name)) side.copybook = path.value = file.name;
      copybooks[path.value] = await textOf(file);
      update();
    }),
  );
}

/** @param {Page} page */
export async function showReplier({ root, signal }) {
  /** @type {Vocabulary} */
  const vocabulary = await get("/replier");
  const preview = previewPane(() => ({ config: pruned(config), copybooks }), signal);
  const editors = h("div", { class: "stack" });
  /** @param {string} title @param {string} name @param {string[]} headers @param {import("./types.js").Child[]} more */
  const side = (title, name, headers, ...more) =>
    h(
      "section",
      { class: "card", "aria-label": title },
      h("h2", {}, title),
      settings(config, name),
      h("h3", {}, "Structure"),
      structureEditor(tableIn(config, name), vocabulary),
      copybook(tableIn(config, name), preview.update),
      h("h3", {}, "Headers"),
      headersEditor(tableIn(config, name), headers),
      more,
    );
  function show() {
    const [{ headers }, reply] = [vocabulary, tableIn(config, "reply")];
    fill(
      editors,
      card("Queues", settings(config, "queues")),
      side("Request", "request", headers),
      side(
        "Reply",
        "reply",
        [...headers, "RFH2Headers"],
        constantsEditor(tableIn(reply, "constants"), headers),
        settings(reply, "rfh2"),
      ),
      card("Service", settings(config, "service")),
      card("Connection", settings(config, "connection")),
      card("Selection", settings(config, "selection")),
    );
    void preview.update();
  }
  const open = fileButton("Open TOML…", async (file) => {
    /** @type {Preview} */
    const opened = await post("/replier/preview", { toml: await textOf(file) });
    if (!opened.config) throw new Error(opened.problem);
    config = opened.config;
    show();
  });
  fill(
    root,
    heading(
      "Replier",
      "Describe a service's messages, try them on a real request, and download the configuration.",
      open,
    ),
    h("div", { class: "sheet", oninput: debounced(preview.update) }, editors, preview.element),
  );
  show();
}
