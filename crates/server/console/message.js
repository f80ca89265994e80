// One message: its whole body in any view, and its descriptor and headers.

import { call, get, queuePath, url } from "./api.js";
import { fill, h } from "./dom.js";
import { address, hexDump, indentJson, indentXml, size, time, visible } from "./format.js";
import { actionButtons } from "./message-actions.js";
import { button, code, dialog, nothing, pairs, problem, select, table, tabs } from "./widgets.js";

/** @import { Form, Header, Message, Summary } from "./types.js" */

/** A browser lays out a long text slowly, so a body is shown in parts. */
const PART = 64 * 1024;
const VIEWS = ["Text", "Hex", "EBCDIC", "XML", "JSON"];
const CODE_PAGES = ["37", "273", "277", "278", "280", "284", "285", "297", "500", "1047", "1140"];
/** @type {Record<string, string>} */
const HEADER_NAMES = { MQDEAD: "Dead-letter header (MQDLH)", MQXMIT: "Transmission header (MQXQH)", MQHRF2: "MQRFH2" };

/** @param {Form} form */
const describe = (form) =>
  `${size(form.length)}, format ${form.format || "none"}, CCSID ${form.ccsid}, encoding ${form.encoding}`;

/** @param {string} title @param {import("./types.js").Child[]} content */
const section = (title, ...content) => h("section", { class: "stack" }, h("h3", {}, title), content);

/** @param {Header} header */
function headerSection(header) {
  const { deadLetter, transmission, folders = [] } = header;
  return section(
    HEADER_NAMES[header.format] ?? `Header ${header.format}`,
    deadLetter &&
      pairs([
        { name: "Reason", value: deadLetter.reason.text },
        { name: "Destination", value: address(deadLetter.destination) },
        { name: "Set aside", value: `${time(deadLetter.time)} UTC by ${deadLetter.application}` },
      ]),
    transmission &&
      pairs([
        { name: "Destination", value: address(transmission.destination) },
        ...transmission.descriptor.filter((it) => it.value),
      ]),
    folders.length > 0 && code(folders.join("\n")),
    h("small", {}, describe(header)),
  );
}

/** @param {Summary} summary */
function likeliestView({ format, preview }) {
  if (/^\s*[{[]/.test(preview)) return "JSON";
  if (/^\s*</.test(preview)) return "XML";
  return format === "MQSTR" || visible(preview) === preview ? "Text" : "Hex";
}

/** @param {string} path @param {string} view @param {string} codePage @returns {Promise<[number, (end: number) => string]>} */
async function readBody(path, view, codePage) {
  const response = await call("GET", path, { query: { as: { Hex: "bytes", EBCDIC: codePage }[view] ?? "text" } });
  if (view === "Hex") {
    const bytes = new Uint8Array(await response.arrayBuffer());
    return [bytes.length, (end) => hexDump(bytes.subarray(0, end))];
  }
  const text = await response.text();
  const layOut = { XML: indentXml, JSON: indentJson }[view] ?? String;
  return [text.length, (end) => visible(layOut(text.slice(0, end)))];
}

/** @param {string} path @param {Summary} summary @param {Form} form */
function bodySection(path, summary, form) {
  let [view, latest] = [likeliestView(summary), 0];
  const panel = h("div", { class: "stack", role: "tabpanel", "aria-label": "Body" });
  const codePage = select(
    CODE_PAGES.map((each) => [each, `CCSID ${each}`]),
    String(form.ccsid),
    { "aria-label": "Code page", onchange: () => show(view) },
  );
  /** @param {number} length @param {(end: number) => string} upTo @param {number} end @returns {void} */
  const showPart = (length, upTo, end) =>
    fill(
      panel,
      length ? code(upTo(end)) : nothing("The body is empty."),
      end < length &&
        button(`Show more (${Math.floor((100 * end) / length)}% is shown)`, () => showPart(length, upTo, 4 * end)),
    );
  /** @param {string} chosen */
  async function show(chosen) {
    const turn = ++latest;
    [view, codePage.hidden] = [chosen, chosen !== "EBCDIC"];
    const body = await readBody(path, view, codePage.value).catch(problem);
    if (turn !== latest) return;
    if (body instanceof Node) fill(panel, body);
    else showPart(...body, PART);
  }
  void show(view);
  /** @param {string} label @param {string} as */
  const save = (label, as) => h("a", { href: url(path, { as }), download: `${summary.messageId}.bin` }, label);
  const below = h(
    "small",
    {},
    describe(form),
    " · ",
    save("Download", "bytes"),
    " · ",
    save("with its headers", "whole"),
  );
  return h("section", { class: "stack" }, h("div", { class: "row" }, tabs(VIEWS, view, show), codePage), panel, below);
}

/** @param {string} queue @param {Summary} summary @param {() => unknown} onChange */
export async function showMessage(queue, summary, onChange) {
  const path = `${queuePath(queue)}/messages/${summary.key}`;
  /** @type {Message} */
  const { descriptor, headers, headersAreDecoded, properties, body } = await get(path);
  const content = h(
    "div",
    { class: "content stack" },
    bodySection(`/quaymaster${path}/body`, summary, body),
    properties.length > 0 &&
      section(
        "Properties",
        table(
          [
            ["Name", (it) => `${it.folder}.${it.name}`],
            ["Type", (it) => it.type || "string"],
            ["Value", (it) => it.value, "wrap"],
          ],
          properties,
          "",
        ),
      ),
    headersAreDecoded
      ? headers.map(headerSection)
      : problem("The headers are too long to decode. Download the message with them."),
    section("Descriptor (MQMD)", pairs(descriptor)),
  );
  const actions = h(
    "footer",
    {},
    h(
      "div",
      { class: "row end" },
      actionButtons(queue, [summary], () => (shown.close(), onChange())),
    ),
  );
  const shown = dialog(`Message on ${queue}`, "drawer", content, actions);
}
