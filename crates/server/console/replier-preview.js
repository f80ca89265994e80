// What a replier's configuration does: the document for a message, the reply for an answer, the schemas and the TOML.

import { post } from "./api.js";
import { fill, h, refresh } from "./dom.js";
import { hexDump, indentJson, indentXml, size, visible } from "./format.js";
import { search } from "./messages.js";
import { button, card, code, download, field, input, nothing, pairs, problem, select, tabs } from "./widgets.js";

/** @import { Child, Preview, Table } from "./types.js" */

const MAX_SAMPLES = 20;

/** @param {Preview["request"]} request @returns {Child} */
function documentOf(request) {
  if (!request) return nothing("Choose a queue that has a request on it. The message is only browsed.");
  if (request.problem) return problem(request.problem);
  const layOut = { "application/xml": indentXml, "application/json": indentJson }[request.mediaType] ?? String;
  return [
    code(visible(layOut(request.text))),
    pairs(request.headers),
    h("small", {}, `${size(request.length)} of ${request.mediaType}`),
  ];
}

/** @param {Preview["reply"]} reply @returns {Child} */
function replyOf(reply) {
  if (!reply || reply.problem) return reply && problem(reply.problem);
  const bytes = Uint8Array.from(reply.hex.match(/../g) ?? [], (digits) => parseInt(digits, 16));
  return [code(hexDump(bytes)), pairs(reply.headers), h("small", {}, size(reply.length))];
}

/** @param {string} title @param {string} file @param {string | null | undefined} text @param {string} [whenAbsent] */
const downloadable = (title, file, text, whenAbsent = "Only XML has a schema.") => [
  h("div", { class: "row spread" }, h("h3", {}, title), text && button(`Download ${file}`, () => download(file, text))),
  text ? code(text) : nothing(whenAbsent),
];

/** @param {() => {config: Table, copybooks: Record<string, string>}} sheet @param {AbortSignal} signal */
export function previewPane(sheet, signal) {
  const [queue, answer] = [
    input({ placeholder: "The request queue" }),
    h("textarea", { rows: 4, spellcheck: "false" }),
  ];
  const message = select([], "");
  const [notice, request, reply] = [
    h("div"),
    h("div", { class: "stack", "aria-label": "Request document", role: "region" }),
    h("div", { class: "stack", "aria-label": "Reply message", role: "region" }),
  ];
  const [schemas, toml] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  let [listed, latest] = ["", 0];
  /** @param {string} name */
  async function listSamples(name) {
    const found = name
      ? await search(name, { limit: MAX_SAMPLES, signal }).catch((error) => String(error.message))
      : "No queue is chosen";
    const options =
      typeof found === "string"
        ? [["", found]]
        : found.messages.map((it, index) => [it.key, `${index + 1}. ${visible(it.preview).slice(0, 40)}`]);
    return (options.length ? options : [["", "The queue is empty"]]).map(([value, label]) =>
      h("option", { value }, label),
    );
  }
  async function update() {
    const [turn, { config, copybooks }] = [++latest, sheet()];
    const name = queue.value.trim() || String(/** @type {Table | undefined} */ (config.queues)?.request ?? "");
    if (name !== listed || !message.options.length) {
      const options = await listSamples(name);
      if (turn !== latest) return;
      listed = name;
      fill(message, options);
    }
    const sample = message.value ? { queue: name, key: message.value } : undefined;
    const shown = await /** @type {Promise<Preview>} */ (
      post("/replier/preview", { config, copybooks, message: sample, answer: answer.value || undefined })
    ).catch((error) => /** @type {Preview} */ ({ toml: "", problem: error.message }));
    if (turn !== latest) return;
    refresh(notice, shown.problem && problem(shown.problem));
    refresh(request, !shown.problem && documentOf(shown.request));
    refresh(reply, replyOf(shown.reply));
    refresh(
      schemas,
      downloadable("What your service receives", "request.xsd", shown.schemas?.request),
      downloadable("What it answers", "reply.xsd", shown.schemas?.reply),
    );
    refresh(toml, downloadable("For quaymaster replier run", "replier.toml", shown.toml, "Nothing is set."));
  }
  const again = button("Browse again", () => (fill(message), update()));
  const trial = h(
    "div",
    { class: "stack" },
    h("div", { class: "sample" }, field("Queue", queue), field("Message", message), again),
    h("h3", {}, "What your service receives"),
    request,
    field("An answer from your service", answer),
    reply,
  );
  /** @type {Record<string, HTMLElement>} */
  const parts = { Preview: trial, Schemas: schemas, TOML: toml };
  const panel = h("div", { role: "tabpanel" }, trial);
  return {
    update,
    element: card(
      "",
      tabs(Object.keys(parts), "Preview", (name) => fill(panel, parts[name])),
      notice,
      panel,
    ),
  };
}
